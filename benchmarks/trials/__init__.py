"""Whether what a resident is told, or sees, changes what it does in a running town."""
