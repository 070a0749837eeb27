"""The one way from games to a figure, and `simulate`, `odds` and `replay`."""
