"""Pure rules: a small core, and one package for each game."""
