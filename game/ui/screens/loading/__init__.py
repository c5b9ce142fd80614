"""The screen that waits while a battle loads."""
