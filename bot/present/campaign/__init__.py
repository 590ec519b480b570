"""Words, buttons, the map picture and the CSV files of a campaign."""
