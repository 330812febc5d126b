"""Thin commands over Town."""
