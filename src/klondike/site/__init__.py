"""The game as static files. `in_browser` runs under Pyodide; the rest builds the folder."""
