"""Find one right answer without the C solution. It need not be the same one."""


def solve(data: bytes) -> bytes:
    return b"%d\n" % min(map(int, data.split()))
