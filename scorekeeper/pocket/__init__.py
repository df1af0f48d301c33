"""The phone's side: building the pocket edition, and starting the app inside it."""
