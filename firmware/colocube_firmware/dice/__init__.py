"""The dice table, on the prop and in text. It knows no game by name."""
