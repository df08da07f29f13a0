"""Keeps the documented command `python -m doublecross.engine.puzzles` working."""

if __name__ == "__main__":
    from doublecross.tools.puzzles.command import main

    main()
