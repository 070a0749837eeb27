"""Studies: many rule sets played on the same luck, to compare, sweep and tune them."""
