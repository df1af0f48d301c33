"""The figures of docs/limits.md. Each is a ratio to a baseline from the same run."""
