"""The Dozen commands, one to a module."""
