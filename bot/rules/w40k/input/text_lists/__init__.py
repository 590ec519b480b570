"""Army lists as players paste them: names, counts and points, which datasheets turn into units."""
