"""Speed beside peers, and the long matches that show how strong search is."""
