"""Around the loop: making a world, opening it with its models, and letting it go."""
