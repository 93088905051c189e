"""Methods that compare markers and risk models, each in its folder, beside what they share."""
