"""Tournaments of bots: who enters, how a game is kept fair, and the standings."""
