"""All that reads what earlier releases stored."""
