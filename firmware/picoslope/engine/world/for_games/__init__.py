"""What a game can ask of a world, or add to it. Each is loaded only for a game that uses it."""
