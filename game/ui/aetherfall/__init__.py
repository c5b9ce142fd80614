"""This package holds Aetherfall's own panels, animations and log."""
