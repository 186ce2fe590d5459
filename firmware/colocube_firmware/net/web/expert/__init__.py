"""For the players who hold the manual."""
