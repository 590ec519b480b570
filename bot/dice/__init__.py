"""Dice: where faces come from, the notation players type, and exact odds."""
