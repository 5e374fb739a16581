"""Putting things right: an act of the past, a seat, or the whole game."""
