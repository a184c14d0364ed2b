"""Turning the route that a search finds into a short line of moves."""
