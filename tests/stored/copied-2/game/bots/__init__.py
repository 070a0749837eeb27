"""How the bots play. No rule is here."""
