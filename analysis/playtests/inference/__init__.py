"""What a log's plays show, alone and against the simulation."""
