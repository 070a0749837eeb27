"""Estimates, verdicts and healthy bands. Nothing here knows of games."""
