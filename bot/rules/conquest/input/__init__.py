"""A campaign's map as organisers type it or save it from a spreadsheet."""
