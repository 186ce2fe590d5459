"""The HTTP calls that the prop makes when something happens."""
