"""For whoever plays without a prop."""
