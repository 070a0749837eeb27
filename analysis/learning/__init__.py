"""Teaching a player by self-play, and keeping it."""
