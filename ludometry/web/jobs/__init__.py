"""What the app asks of the library. Each job runs in a worker, and gives plain data to show."""
