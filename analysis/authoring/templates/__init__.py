"""The folders that `new --template` copies. Each game is our own, or in the public domain."""
