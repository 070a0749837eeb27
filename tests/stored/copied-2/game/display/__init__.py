"""The game in words and pictures. No rule is here."""
