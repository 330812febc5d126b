"""What happens inside a resident: the mechanism of Park et al. 2023, one part a module."""
