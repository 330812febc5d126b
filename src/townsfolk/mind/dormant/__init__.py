"""A resident whom nobody is watching: it lives by rules, with no model."""
