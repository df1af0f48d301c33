"""The deal being entered: its draft, the steps that make it, and what it would write."""
