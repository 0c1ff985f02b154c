"""A judge for contest problems: load, compile, run, compare, explain, report.

docs/contributing.md maps the packages.
"""
