"""The kiosk is the window as it runs at a booth, with an attract loop and a scoreboard."""
