"""The Rally Phase: `rally`, with DM in `desperation`, and `repair`."""
