"""Playing numbered games, in bulk or step by step, here or on a cluster."""
