"""Reading and writing files, apart from columns in memory."""
