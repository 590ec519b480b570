"""Fourth edition's unit cards, typed or found in a catalogue."""
