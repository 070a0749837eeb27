"""What the analysis knows of No Man's Land."""
