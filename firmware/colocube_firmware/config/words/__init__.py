"""The settings in an owner's words. Each page lists its sections and keys, by dotted name and in order."""
