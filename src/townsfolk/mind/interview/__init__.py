"""Interviews and surveys, which a resident answers from memory alone."""
