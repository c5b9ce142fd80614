"""This package imports Tiled maps."""
