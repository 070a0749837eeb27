"""What the analysis knows of Fallout War."""
