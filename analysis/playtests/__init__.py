"""Logs of real plays: reading them, their statistics, and how they compare with the model."""
