"""What each built-in game adds to the analysis, such as its exact odds."""
