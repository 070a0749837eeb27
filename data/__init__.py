"""Every number that a designer may change, one folder a game."""
