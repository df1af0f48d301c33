"""The server's side of the app: HTTP, proxies, rate limits, addresses and the PDF process."""
