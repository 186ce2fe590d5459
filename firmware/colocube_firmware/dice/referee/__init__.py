"""The dice table in text, for a terminal or an IRC channel. Nothing here can reach the puzzle."""
