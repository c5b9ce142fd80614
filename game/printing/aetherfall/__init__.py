"""This package prints the record sheets of Aetherfall."""
