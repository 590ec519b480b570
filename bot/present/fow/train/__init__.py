"""Words and pictures for armoured trains."""
