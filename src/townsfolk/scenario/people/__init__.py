"""Residents in bulk: from tables, and from stated proportions."""
