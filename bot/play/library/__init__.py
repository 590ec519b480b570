"""The files that a host, a server or a user brings, for any game."""
