"""The game that `new` starts a designer with."""
