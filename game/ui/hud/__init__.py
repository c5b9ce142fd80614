"""The panels laid over the battlefield."""
