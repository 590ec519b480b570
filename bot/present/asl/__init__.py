"""Words for Advanced Squad Leader."""
