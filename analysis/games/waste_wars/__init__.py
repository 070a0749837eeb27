"""What the analysis knows of Waste Wars."""
