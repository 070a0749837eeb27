"""`python -m ludometry`."""

from ludometry.cli import main

main()
