"""``python -m dozen_solver.training FOLDER``. The command itself is in ``cli/training.py``."""

from dozen_solver.cli.training import main

if __name__ == "__main__":
    main()
