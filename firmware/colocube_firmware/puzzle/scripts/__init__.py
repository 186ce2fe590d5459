"""Replay scripts: reading them, and writing a stored run as one."""
