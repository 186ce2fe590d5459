"""For the owner: the first visit, settings, theme, sounds, backups and help."""
