"""Starting a designer's folder, and checking the game in it."""
