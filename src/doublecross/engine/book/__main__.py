"""Keeps the documented command `python -m doublecross.engine.book` working."""

if __name__ == "__main__":
    from doublecross.tools.book.command import main

    main()
