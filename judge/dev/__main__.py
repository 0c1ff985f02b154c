"""python3 -m judge.dev TASK, as the Makefile runs it."""

import sys

try:  # Ctrl-C may come while the tasks are still being imported
    from .tasks import main

    sys.exit(main(*sys.argv[1:]))
except KeyboardInterrupt:
    sys.exit(130)
