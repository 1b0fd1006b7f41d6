"""A census: many seeded deals, each solved under a repeatable budget, in a resumable folder."""
