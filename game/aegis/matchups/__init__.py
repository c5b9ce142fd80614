"""This package estimates from the exact odds how forces would fare against each other, to price them."""
