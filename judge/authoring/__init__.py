"""Make and check a problem's cases: add, update, stress and audit."""
