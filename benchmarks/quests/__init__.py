"""A game's characters, asked and startled."""
