"""A table's book: standings, records, settling up and their documents. No Flask and no SQL."""
