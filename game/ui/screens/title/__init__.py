"""The title screen offers the scenarios and the main menu, and imports dropped maps."""
