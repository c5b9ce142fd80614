"""The bots of Aetherfall."""
