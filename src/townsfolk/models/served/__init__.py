"""Models behind a server: one request a call, whatever the provider."""
