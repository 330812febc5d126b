"""The folders of the paper's reference implementation."""
