"""Each command's flags and help. Its work is imported when it runs, to keep `--help` quick."""
