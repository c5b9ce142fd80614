"""The record sheets of Aetherfall."""
