"""Show results, on a terminal or in files."""
