"""Maps that authors bring: reading them, fitting a town onto them, and writing them."""
