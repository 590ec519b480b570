"""Close combat between infantry, and ambush."""
