"""Words and pictures for tournaments."""
