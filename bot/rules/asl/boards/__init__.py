"""Real boards, from the players' VASL files."""
