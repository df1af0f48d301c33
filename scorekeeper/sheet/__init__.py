"""What a score sheet shows, for the page, the PDF and the terminal alike."""
