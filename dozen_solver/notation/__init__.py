"""Boards and moves as text."""
