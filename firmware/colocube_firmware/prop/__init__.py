"""The prop's state, what each command does to it, and the seam for activities."""
