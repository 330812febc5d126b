"""Other programs' files, turned into ordinary scenarios."""
