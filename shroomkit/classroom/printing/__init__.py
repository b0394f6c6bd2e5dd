"""Shroomopoly on paper: one HTML file that any browser prints."""
