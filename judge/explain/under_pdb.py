"""Run a script under pdb: python3 under_pdb.py INPUT SCRIPT [ARGUMENT ...]

With `python3 -m pdb`, the script's input and pdb's commands would be one stream.
"""

import os
import pdb
import sys
import traceback


def main(input_path: str, script: str, *arguments: str) -> None:
    commands = os.fdopen(os.dup(0))
    os.dup2(os.open(input_path, os.O_RDONLY), 0)
    debugger = pdb.Pdb(stdin=commands, stdout=sys.stdout)
    sys.argv = [script, *arguments]
    sys.path[0] = os.path.dirname(script)
    with open(script, "rb") as file:
        code = compile(file.read(), script, "exec")
    sys.modules["__main__"] = module = type(sys)("__main__")
    module.__dict__["__file__"] = script
    try:
        debugger.run(code, module.__dict__)
    except Exception as error:
        print(*traceback.format_exception_only(error), end="")
        debugger.reset()
        debugger.interaction(None, error.__traceback__)


if __name__ == "__main__":
    main(*sys.argv[1:])
