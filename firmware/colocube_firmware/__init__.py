"""The service that runs the prop."""
