"""The rows of docs/performance.md, one to a module. Each has a `measure` that yields figures."""
