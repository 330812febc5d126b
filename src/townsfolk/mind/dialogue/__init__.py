"""Dialogue: going over to someone, what is said, and what each takes away from it."""
