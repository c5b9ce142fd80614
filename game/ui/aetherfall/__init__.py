"""How Aetherfall looks: its panels, its animations and its log."""
