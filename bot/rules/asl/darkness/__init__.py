"""What the night does to moves and attacks. They call it, so it lies below them, unlike `night`."""
