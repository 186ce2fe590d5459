"""What the console tells a game master: the press to make, hints to read out, and why things went wrong."""
