"""The scheduler that joins minds, world and store."""
