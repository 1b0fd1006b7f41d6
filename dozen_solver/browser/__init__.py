"""Dozen as one web page. Its scripts repeat the rules, the deals and the network."""
