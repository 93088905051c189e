"""Methods for one test score and a diagnosis, each in its folder, beside what they share."""
