"""The prop on an MQTT broker: one connection, and the dialects that are spoken on it."""
