"""Setting a survey's answers beside those of real people."""
