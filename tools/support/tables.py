"""Sets modelled figures in Markdown tables, beside the peers'."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from support import floors, peers
from support.benchmarks import CORES

Row = list[str]

STEPS = ["keygen", "encaps", "decaps"]
ROUNDS = ["alice-1", "bob-1", "alice-2", "bob-2"]
ROUND_HEADS = [name.replace("-", " ").title() for name in ROUNDS]
COMPARISON = ["Peer", "Theirs", "Speed-up"]
# The peers' job that each kind of kernel from the papers can be set beside.
PAPER_JOBS = {"Product": "integer_mul", "Square": "integer_sqr"} | {
    f"{kind}MontgomeryProduct": "field_mul" for kind in ["", "Lazy", "Incomplete"]
}


@dataclass
class Result:
    """All that one build gave on one core."""

    core: str
    backend: str
    has_tables: bool
    cycles: dict[str, int] = field(default_factory=dict)
    stack_and_flash: dict[str, tuple[int, int]] = field(default_factory=dict)
    """Those of each set's firmware."""

    def subjects(self, pattern: str) -> list[str]:
        """Returns the group of `pattern` in each benchmark's name that it matches."""
        return [found[1] for name in self.cycles if (found := re.fullmatch(pattern, name))]

    def steps(self) -> dict[str, list[int]]:
        """Returns SIKE's three figures for each set."""
        sets = self.subjects("(.*)/keygen")
        return {name: [self.cycles[f"{name}/{step}"] for step in STEPS] for name in sets}

    def rounds(self, group: str) -> list[int]:
        return [self.cycles[f"{group}/{name}"] for name in ROUNDS]

    def label(self, subject: str) -> Row:
        return [CORES[self.core], f"`{self.backend}`", subject]


Table = Callable[[Sequence[Result]], str]


def millions(cycles: int) -> str:
    return f"{cycles / 1e6:,.1f}"


def beside(cycles: int, peer: peers.Peer | None, show: Callable[[int], str] = "{:,}".format) -> Row:
    """Returns our figure, then the peer's name, its figure and the speed-up."""
    if not peer:
        return [show(cycles), "", "", ""]
    return [show(cycles), peer.name, show(peer.cycles), f"{peer.cycles / cycles:.2f}"]


def table(title: str, heads: Row, rows: Iterable[Row]) -> str:
    words = {"Set", "Core", "Back end", "Peer", "Prime", "Kernel", "Kernels", "Tables", "Benchmark"}
    rule = ["---" if head in words else "--:" for head in heads]
    lines = ["| " + " | ".join(row) + " |" for row in [heads, rule, *rows]]
    return "\n".join([f"### {title}", "", *lines, ""])


def by_default(results: Sequence[Result]) -> Iterator[Result]:
    return (result for result in results if result.has_tables)


def sets_on(prime: str) -> list[str]:
    return [prime, f"{prime}-round1"]


def kem(results: Sequence[Result]) -> str:
    rows = (
        [*result.label(name), *beside(sum(steps), peers.best([name], "kem", result.core), millions)]
        for result in by_default(results)
        for name, steps in result.steps().items()
        if result.core != "m4"
    )
    title = "Key generation, encapsulation and decapsulation, in millions of modelled cycles"
    return table(title, ["Core", "Back end", "Set", "Ours", *COMPARISON], rows)


def m4(results: Sequence[Result]) -> str:
    rows: dict[str, list[Row]] = defaultdict(list)
    for result in results:
        for name, sizes in result.stack_and_flash.items():
            steps = result.steps()[name]
            rows[name].append([
                name, "on" if result.has_tables else "off", *map(millions, steps),
                *beside(sum(steps), peers.best([name], "kem", "m4"), millions),
                *map("{:,}".format, sizes),
            ])  # fmt: skip
    heads = ["Set", "Tables", *map(str.title, STEPS), "Total", *COMPARISON, "Stack", "Flash"]
    title = "Cortex-M4, in millions of modelled cycles, with stack and flash in bytes"
    return table(title, heads, (row for pair in rows.values() for row in pair))


def products(title: str, primes: str) -> Table:
    """Makes a table of the engines' product and square, for the primes that a pattern matches."""

    def tabulate(results: Sequence[Result]) -> str:
        rows = []
        for result in by_default(results):
            for prime in result.subjects(f"engine/({primes})/mul"):
                rows.append([CORES[result.core], f"`{prime}`"])
                for ours, theirs in ("mul", "mul"), ("square", "sqr"):
                    peer = peers.best(sets_on(prime), f"fp2_{theirs}", result.core)
                    rows[-1] += beside(result.cycles[f"engine/{prime}/{ours}"], peer)
        heads = ["Core", "Prime", "Product", *COMPARISON, "Square", *COMPARISON]
        return table(f"{title}, in modelled cycles", heads, rows)

    return tabulate


def public_products(form: str, job: str) -> Table:
    """Makes a table of a public type, which has this name in the benchmarks and that among the peers.

    A cell has the product and then the square, each with any speed-up over the fastest peer.
    """

    def figure(result: Result, prime: str, ours: str, theirs: str) -> str:
        cycles = result.cycles[f"{form}/{prime}/{ours}"]
        peer = peers.best(sets_on(prime), f"{job}_{theirs}", result.core)
        return f"{cycles:,}" + (f" ({peer.cycles / cycles:.2f})" if peer else "")

    def tabulate(results: Sequence[Result]) -> str:
        builds = [result for result in by_default(results) if result.subjects(f"{form}/(.*)/mul")]
        rows = (
            [f"`{prime}`"]
            + [f"{figure(r, prime, 'mul', 'mul')}; {figure(r, prime, 'square', 'sqr')}" for r in builds]
            for prime in builds[0].subjects(f"{form}/(.*)/mul")
            if any(peers.best(sets_on(prime), f"{job}_mul", result.core) for result in builds)
        )
        heads = ["Prime", *(CORES[result.core] for result in builds)]
        return table(f"The product and the square in {form.title()}, in modelled cycles", heads, rows)

    return tabulate


def kernels(results: Sequence[Result]) -> str:
    rows = []
    for result in results:
        for name in result.subjects("kernel/(.*)"):
            operation, kernel, bits, *path = name.split("/")
            job = PAPER_JOBS.get(operation, "")
            peer = peers.best([bits, *sets_on(f"p{bits}")], job, result.core)
            label = [CORES[result.core], bits, " ".join([f"`{kernel}`", *path])]
            rows.append([*label, *beside(result.cycles[f"kernel/{name}"], peer)])
    heads = ["Core", "Bits", "Kernel", "Ours", *COMPARISON]
    return table("The papers' kernels, in modelled cycles", heads, rows)


def per_subject(title: str, heads: Row, pattern: str, cells: Callable[[Result, str], Row]) -> Table:
    """Makes a table with a row for each core, back end and subject that `pattern` finds."""
    return lambda results: table(
        title,
        ["Core", "Back end", *heads],
        ([*r.label(name), *cells(r, name)] for r in results for name in r.subjects(pattern)),
    )


def operations_cells(result: Result, prime: str) -> Row:
    names = [f"fp/{prime}/{operation}" for operation in ["add", "square", "mul", "invert"]]
    names += [f"engine/{prime}/{operation}" for operation in ["add", "square", "mul"]]
    return [f"{result.cycles[name]:,}" if name in result.cycles else "" for name in names]


def rounds_cells(result: Result, name: str) -> Row:
    both = [result.rounds(f"{method}/{name}") for method in ["sidh", "neon-sidh"]]
    return [millions(cycles) for rounds in both for cycles in [*rounds, sum(rounds)]]


def break_even_cells(result: Result, name: str) -> Row:
    """The affine method ties where an inversion is cheaper by a step's share of what it loses."""
    euclid, blinded, product = (
        result.cycles[f"neon-sidh/{name}/{part}"] for part in ["euclid", "blinded", "product"]
    )
    e2, e3 = map(int, re.findall(r"\^(\d+)", floors.PRIMES[name.split("-")[0]]))
    rounds = zip(result.rounds(f"neon-sidh/{name}"), result.rounds(f"sidh/{name}"), [e2 // 2, e3] * 2)
    ties = [blinded - (affine - projective) / steps for affine, projective, steps in rounds]
    ratios = [f"{cost / product:.1f}" for cost in [euclid, blinded, *ties]]
    return [f"{euclid:,}", f"{blinded:,}", *ratios]


BY_PART: Mapping[str, list[Table]] = {
    "kem": [kem],
    "m4": [m4],
    "fp2": [
        products("Fp2 in the engines", r"p\d+"),
        products("Declared Fp2 in the engines", r"3\*.*|27\*.*"),
    ],
    "fields": [public_products("fp", "field"), public_products("fp2", "fp2")],
    "papers": [
        kernels,
        per_subject(
            "Fp, and Fp2 in the engines, in modelled cycles",
            ["Prime", "Sum", "Square", "Product", "Inverse", "Fp2 sum", "Square", "Product"],
            "fp/([ps].*)/mul",
            operations_cells,
        ),
        per_subject(
            "The rounds of SIDH, projective and then affine, in millions of modelled cycles",
            ["Set", *[*ROUND_HEADS, "Total"] * 2],
            "neon-sidh/(.*)/euclid",
            rounds_cells,
        ),
        per_subject(
            "Inversions in modelled cycles, then those and each break-even point in Fp2 products",
            ["Set", *["Euclid", "Blinded"] * 2, *ROUND_HEADS],
            "neon-sidh/(.*)/euclid",
            break_even_cells,
        ),
        per_subject(
            "SIKE, in millions of modelled cycles",
            ["Set", *map(str.title, STEPS)],
            "neon-sidh/(p503-round1)/euclid",
            lambda result, name: [*map(millions, result.steps()[name])],
        ),
    ],
}
