"""Travellers, boats, rules and plans, and how each says itself in words."""
