"""What every layer uses: errors, files, limits, progress and threads."""
