"""A rule's performance in each group, beside that of the single Youden cut."""
