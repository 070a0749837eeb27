"""Exact odds of dice and draws, from the notation that players know.

It must start quickly, so nothing here imports NumPy, pandas or matplotlib at the top.
"""
