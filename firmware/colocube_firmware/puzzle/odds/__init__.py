"""How often luck solves a level, and how long a simulated team takes over it."""
