"""The loop that joins minds, world and store."""
