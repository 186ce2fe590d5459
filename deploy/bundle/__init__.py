"""`make release`: the one file that a builder copies to a Pi. Runs on the developer's machine."""

from pathlib import Path

REPO = Path(__file__).resolve().parents[2]
