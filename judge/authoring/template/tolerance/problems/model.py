"""Work out the answer without the C solution, so that each checks the other."""

from decimal import Decimal


def solve(data: bytes) -> bytes:
    a, b = map(int, data.split())
    return f"{Decimal(a * a + b * b).sqrt():.9f}\n".encode()
