"""Boards and solutions as pictures and replays."""
