"""Boards: graphs of tiles, and the ways to make one."""
