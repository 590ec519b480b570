"""Rule entries, tables and translations, read through importlib.resources."""
