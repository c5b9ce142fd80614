"""This package reads and writes scenarios, maps, saves, replays and house rules, and imports maps."""
