"""Joining a Wi-Fi, or offering one."""
