"""The learned player's network: what it sees, how it decides, and its training step."""
