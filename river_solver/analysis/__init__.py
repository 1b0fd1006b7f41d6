"""Explanations, dead ends and the smallest boat."""
