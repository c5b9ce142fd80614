"""These screens begin a campaign, and run it between its missions."""
