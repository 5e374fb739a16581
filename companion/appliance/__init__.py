"""What an owner would otherwise need a terminal for."""
