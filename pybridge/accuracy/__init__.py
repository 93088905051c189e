"""How accurate a test is, and whether one test is more accurate than another."""
