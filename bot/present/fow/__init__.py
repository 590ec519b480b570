"""Words for Flames of War."""
