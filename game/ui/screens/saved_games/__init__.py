"""These popups list the saves and replays, and ask about unsaved play."""
