"""The hex grid, maps and units that the hex games share."""
