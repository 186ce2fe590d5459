"""The web server. What all its audiences share lies here, and each audience has a folder."""
