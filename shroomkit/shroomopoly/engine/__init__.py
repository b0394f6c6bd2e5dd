"""The rules of play, a file for each part of a round. `rounds` puts the parts in order."""
