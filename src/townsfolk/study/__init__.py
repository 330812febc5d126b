"""Instruments for looking into a world: interviews, explanations, tracing and measures."""
