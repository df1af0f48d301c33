"""Documents for print. The only user of WeasyPrint."""
