"""What any program needs, once."""
