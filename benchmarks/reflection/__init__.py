"""Whether reflection brings many small memories to bear on a choice."""
