"""The assault sequence. Each stage runs on into the next, until a player owes a choice or it is over."""
