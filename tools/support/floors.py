"""The least time that the multiplier alone needs for each Fp2 kernel, and the kernels' sizes."""

import re
from collections.abc import Iterator, Sequence

from . import guest

PRIMES = {
    "p434": "2^216*3^137-1",
    "p503": "2^250*3^159-1",
    "p610": "2^305*3^192-1",
    "p751": "2^372*3^239-1",
    "p964": "2^486*3^301-1",
    "p1008": "2^501*3^316*41-1",
}
NEON_64 = r"sm(ull|lal|lsl)2? v"
# For each set of products: its cores, its back end, the prefix of its names, the instructions of its
# busiest multiplier, and how many of those start in a cycle.
MULTIPLIERS = [
    (["a53", "a72"], "aarch64-neon", "", NEON_64, 1),
    (["v1"], "aarch64-neon", "wide-", NEON_64, 2),
    (["a15"], "armv7-neon", "", r"vm(ull|lal|lsl)\.", 1),
    (["m4"], "cortex-m4f", "", r"(umull|umaal) ", 1),
]
SUMS = ["add", "sub", "lazy-add", "lazy-sub", "lazy-add-sub"]
HEADS = ["Kernels", "Prime", "Product", "Square", "KiB of kernels"]


def instructions(backend: str, prime: str, kernel: str) -> list[str]:
    listing = guest.run([guest.TOOLS / "kernel", "print", backend, PRIMES[prime], f"fp2-{kernel}"])
    return [line for line in listing.stdout.splitlines() if line[0] not in "./"]


def rows(wanted: Sequence[str]) -> Iterator[list[str]]:
    for cores, backend, prefix, pattern, rate in MULTIPLIERS:
        kernels = [f"{prefix}mul", f"{prefix}square", *SUMS]
        name = f"`{backend}`" + (", wide" if prefix else "")
        for prime in PRIMES if set(cores) & set(wanted) else []:
            code = [instructions(backend, prime, kernel) for kernel in kernels]
            counts = [sum(bool(re.match(pattern, line)) for line in lines) for lines in code[:2]]
            size = 4 * sum(map(len, code)) / 1024
            yield [name, prime, *(f"{count // rate:,}" for count in counts), f"{size:.1f}"]
