"""How Ash & Aegis looks: its panels, its animations and its log."""
