"""Aetherfall has its own icons for the conditions that are shown on the board."""

CONDITION_ICONS = {
    "Dying": "skull",
    "Stabilised": "treat",
    "Taking cover": "cover",
    "Dragging": "drag",
    "Casting": "aether",
    "Jammed": "repair",
    "Shield": "spell-shield",
    "Barrier": "spell-barrier",
    "Amplify": "spell-amplify",
    "Wither": "spell-wither",
    "Fortify": "spell-fortify",
    "Sever": "spell-sever",
}
