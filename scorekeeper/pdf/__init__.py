"""Documents for print. The only user of WeasyPrint."""

PAPERS = ("a4", "letter")
