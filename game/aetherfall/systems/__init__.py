"""The systems that only Aetherfall runs."""
