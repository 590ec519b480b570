"""Running a tournament: entries, rounds and results."""
