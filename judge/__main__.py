"""python3 -m judge. Any Python must be able to parse this file."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.stderr.write(
        "judge: Python 3.11 or newer is needed; install it "
        "('sudo apt install python3.11', 'brew install python') and run that\n"
    )
    sys.exit(2)


def main() -> int:
    try:  # Ctrl-C may come while the judge is still being imported
        from . import cli

        return cli.main()
    except KeyboardInterrupt:
        sys.stderr.write("judge: interrupted\n")
        return 130


if __name__ == "__main__":
    sys.exit(main())
