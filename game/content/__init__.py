"""Scenarios, maps, saves, replays, importers and house rules."""
