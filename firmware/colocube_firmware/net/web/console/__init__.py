"""For the game master."""
