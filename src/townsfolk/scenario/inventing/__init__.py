"""A town from one sentence: rules give it a shape, and a model gives it words."""
