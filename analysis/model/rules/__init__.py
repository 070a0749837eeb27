"""Declaring, validating and packing the numbers that a designer may change."""
