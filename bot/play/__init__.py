"""What happens in a channel: games, decisions and the journal."""
