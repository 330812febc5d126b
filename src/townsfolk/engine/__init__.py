"""The scheduler that joins minds, world and store, and Town, its public face."""
