"""A pack is one zip file that holds a scenario or a campaign, with all that it needs."""
