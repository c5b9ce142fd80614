"""The lists of saves and replays, and the questions about unsaved play."""
