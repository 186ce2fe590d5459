"""How often luck solves a run, and each puzzle's part in that."""
