"""What is said to the prop and what happens on it, as plain data."""
