"""Arguments in, text out. Each command has a file; `main` lists them."""
