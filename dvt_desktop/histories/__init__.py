"""A file of patients' histories, read into charts so that it can be reviewed without the window."""
