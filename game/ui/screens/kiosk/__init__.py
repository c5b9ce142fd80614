"""The window as a booth runs it."""
