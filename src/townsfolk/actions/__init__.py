"""Whatever anyone does: one protocol, and its kinds. No model, no I/O."""
