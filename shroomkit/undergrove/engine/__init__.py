"""The rules of play, a file for each action. `turns` puts them in order."""
