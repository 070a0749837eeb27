"""What the analysis knows of Car Cult."""
