"""Whether one memory, hidden among fifty, turns a choice."""
