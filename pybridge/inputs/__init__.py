"""Turn what users pass into checked arrays and counts. Both engines start from these."""
