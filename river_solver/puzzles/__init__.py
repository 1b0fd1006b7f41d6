"""Where puzzles come from: files, the catalog and the generator."""
