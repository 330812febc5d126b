"""Controlled experiments: conditions, repeats, measures, and a report with error bars."""
