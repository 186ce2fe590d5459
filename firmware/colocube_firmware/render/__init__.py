"""How the prop looks and sounds. Nothing here touches a driver or reads a clock."""
