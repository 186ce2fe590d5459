"""Connects the prop to room-control software, by MQTT and by webhooks."""
