"""Bring-up: what a prop needs of its Pi, whether it has it, and the self-test at a terminal."""
