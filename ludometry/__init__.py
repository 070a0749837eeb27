"""A balance lab for tabletop game designers."""
