"""What several kits share. Nothing here asks which module it serves."""
