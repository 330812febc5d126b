"""The town itself: intents in, actions out. No model and no I/O."""
