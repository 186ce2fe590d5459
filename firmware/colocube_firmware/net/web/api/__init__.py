"""For room software, and for the console's own calls."""
