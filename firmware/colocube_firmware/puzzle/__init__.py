"""All that only Uncolored Cube knows: its activity, pictures, coaching, manual and scripts."""
