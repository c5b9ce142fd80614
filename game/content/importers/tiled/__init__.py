"""The importer of Tiled maps."""
