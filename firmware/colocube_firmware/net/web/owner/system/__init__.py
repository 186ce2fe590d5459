"""The System page: what only the root helper can do."""
