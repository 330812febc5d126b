"""Every pattern and word list by which a resident reads text. Nothing here knows of minds."""
