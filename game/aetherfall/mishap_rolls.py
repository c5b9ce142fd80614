"""This module names the rolls for a mishap. Events store each as a roll's purpose, so it must not change."""

from rules.aetherfall.malfunction import RELIABILITY_ROLL

BACKLASH_ROLL, ARMOUR_WEAR_ROLL, WILD_EFFECT_ROLL = "Backlash", "Armour wear", "Wild effect"
ROUTINE_ROLLS = (RELIABILITY_ROLL, BACKLASH_ROLL, ARMOUR_WEAR_ROLL, WILD_EFFECT_ROLL)
"""These rolls matter only when they go wrong."""
