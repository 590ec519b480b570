"""What a result does to its targets. Other rules call `results`."""
