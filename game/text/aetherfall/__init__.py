"""The rules reference of Aetherfall."""
