"""The path that these names have in 1.0."""

from colocube_engine.words import Language, Words

__all__ = ["Language", "Words"]
