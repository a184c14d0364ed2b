"""What runs under Pyodide: the session's adapter, the coach's, and the packing of both."""
