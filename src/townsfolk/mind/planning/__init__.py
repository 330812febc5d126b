"""Planning: the day in broad strokes, split into actions shortly before they begin."""
