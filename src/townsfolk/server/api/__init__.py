"""The versioned API that `serve` offers to games."""
