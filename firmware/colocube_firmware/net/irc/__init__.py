"""The dice referee as an IRC bot."""
