"""Datasheets by name: those of the players' own files, and the built-in ones."""
