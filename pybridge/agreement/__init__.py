"""Methods for the reliability and agreement of raters, each in its folder, beside what they share."""
