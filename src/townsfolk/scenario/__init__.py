"""What authors write, read and checked and turned into a town."""
