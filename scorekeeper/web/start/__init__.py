"""The start page, and what it knows of this device's tables."""
