"""The entry points that are compiled for each game."""
