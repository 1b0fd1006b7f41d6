"""What both puzzles need. It is private: nothing here is promised to users."""
