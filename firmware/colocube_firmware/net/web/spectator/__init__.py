"""For the screen that everyone can see."""
