"""Finds a card in the tray, and names it if it has been taught. See docs/vision.md."""
