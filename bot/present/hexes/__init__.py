"""Words and pictures that the hex games share."""
