"""Ways to drive or inspect a prop from outside."""
