"""Abilities in play: who holds them, which of their effects an attack gets, and what players do with them."""
