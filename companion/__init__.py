"""A table-side companion for the board game Shadow Hunters."""

DISTRIBUTION = "shadow-hunters-companion"
APPLIANCE_VARIABLE = "SHADOW_COMPANION_APPLIANCE"
"""The installed service sets it."""
