"""The notebooks that the reports are made from."""
