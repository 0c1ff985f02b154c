"""Work out the answer without the C solution, so that each checks the other."""


def solve(data: bytes) -> bytes:
    a, b = map(int, data.split())
    return b"%d\n" % (a + b)
