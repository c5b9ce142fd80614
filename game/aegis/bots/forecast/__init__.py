"""This package forecasts the enemy's next turns, by running their own scripts on what one side knows."""
