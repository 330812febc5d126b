"""Words, dates and times in text. Patterns here read formats, and never decide meaning."""
