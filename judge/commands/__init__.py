"""One module for each command, with its add_options() and its main().

What several commands need is in common.py, reporting.py and debugging.py.
"""
