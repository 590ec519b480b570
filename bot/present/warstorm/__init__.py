"""Words for the War Storm Series."""
