"""A new prop belongs to whoever can read its display."""
