"""Builds the programs of tools/guest and the benchmarks, and runs them."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

TOOLS = Path(__file__).resolve().parent.parent
ROOT = TOOLS.parent
# One folder for every tool, so that they share what they can.
BUILDS = ROOT / "target/tools"

AARCH64 = "aarch64-unknown-linux-gnu"
ARMV7 = "armv7-unknown-linux-gnueabihf"
CORTEX_M4 = "thumbv7em-none-eabi"
CORTEX_M4F = "thumbv7em-none-eabihf"
# A core of QEMU's, with the identification of a Neoverse V1.
NEOVERSE_V1 = "cortex-a72,midr=0x411fd401"

UNCOMPRESSED_SETS = [
    "P434", "P503", "P610", "P751", "P503Round1", "P751Round1", "P964Round1", "P1008",
]  # fmt: skip
COMPRESSED_SETS = [f"P{bits}Compressed" for bits in (434, 503, 610, 751)]


class Failure(Exception):
    """A build or a run went wrong."""


def rustc(*arguments: str) -> str:
    return subprocess.check_output(["rustc", *arguments], text=True).strip()


def require(targets: Sequence[str], programs: Sequence[str]) -> None:
    """Exits with a list of all that is missing, if anything is."""
    libraries = Path(rustc("--print", "sysroot")) / "lib/rustlib"
    missing = [
        f"the Rust target {target}"
        for target in dict.fromkeys(targets)
        if not any((libraries / target / "lib").glob("libcore-*.rlib"))
    ] + [f"the program {name}" for name in dict.fromkeys(programs) if not shutil.which(name)]
    if missing:
        sys.exit("not installed:\n  " + "\n  ".join(missing))


def emulator(target: str) -> str:
    if target == "aarch64-unknown-none":
        return "qemu-system-aarch64"
    if "-none-" in target:
        return "qemu-system-arm"
    return {"aarch64": "qemu-aarch64", "powerpc": "qemu-ppc"}.get(target.split("-")[0], "qemu-arm")


def user_flags() -> list[str]:
    """Returns the caller's compiler flags, read as Cargo reads them."""
    encoded = os.environ.get("CARGO_ENCODED_RUSTFLAGS")
    if encoded is None:
        return os.environ.get("RUSTFLAGS", "").split()
    return encoded.split("\x1f") if encoded else []


@dataclass(frozen=True)
class Artifact:
    path: Path
    backends: list[str]
    """Those that the library chose: the one that always works, then any that it may detect."""


@dataclass(frozen=True)
class Build:
    """One configuration of the library."""

    target: str
    backend: str | None = None
    features: Sequence[str] = ("tables",)
    flags: Sequence[str] = ()
    profile: str = "release"
    settings: Mapping[str, str] = field(default_factory=dict)
    """Cargo's environment variables."""

    def compile(
        self, name: str, folder: Path, subject: Mapping[str, str] = {}, kind: str = "bin"
    ) -> Artifact:
        """Builds one program, and copies it to `folder`, where no later build overwrites it.

        The subject may name a `set` and a `modulus`. The kind "bench" is the crate's own.
        """
        flags = [*user_flags(), *self.flags]
        if self.backend:
            flags += ["--cfg", f'sike_arm_backend="{self.backend}"']
        environment = {
            **os.environ,
            **self.settings,
            **{f"GUEST_{key.upper()}": value for key, value in subject.items()},
            "CARGO_ENCODED_RUSTFLAGS": "\x1f".join(flags),
        }
        on_board = kind == "bin" and re.match("thumb.*-none-", self.target)
        features = [*self.features, *(["board"] if on_board else [])]
        command = [
            "cargo", "build", "--quiet", "--message-format=json-render-diagnostics",
            f"--{kind}={name}", f"--target={self.target}", f"--profile={self.profile}",
            "--no-default-features", f"--features={','.join(features)}", f"--target-dir={BUILDS}",
        ]  # fmt: skip
        package = ROOT if kind == "bench" else TOOLS / "guest"
        cargo = subprocess.run(command, cwd=package, env=environment, text=True, capture_output=True)
        if cargo.returncode:
            raise Failure(f"{name} does not build for {self.target}:\n{cargo.stderr[-4000:]}")

        messages = [json.loads(line) for line in cargo.stdout.splitlines()]
        told = dict(pair for message in messages for pair in message.get("env", []))
        backends = [told["SIKE_ARM_BASE_BACKEND"], told["SIKE_ARM_DETECTED_BACKEND"]]
        built = [message for message in messages if "filenames" in message][-1]["filenames"][0]
        copy = shutil.copy(built, tempfile.mkdtemp(dir=folder))
        return Artifact(Path(copy), list(dict.fromkeys(backends)))


@dataclass(frozen=True)
class Output:
    stdout: str
    stderr: str

    def values(self, name: str) -> list[str]:
        """Returns what the program printed under `name`, in order."""
        return re.findall(rf"^{name} = (.*)$", self.stdout, re.MULTILINE)


def run(
    command: Sequence[str | Path], environment: Mapping[str, str] = {}, may_fail: bool = False
) -> Output:
    if may_fail:
        command = ["prlimit", "--core=0", *command]
    result = subprocess.run(
        command, env={**os.environ, **environment}, stdin=subprocess.DEVNULL, text=True,
        capture_output=True,
    )  # fmt: skip
    if result.returncode and not may_fail:
        ending = result.stdout[-1000:] + result.stderr[-1000:]
        raise Failure(f"{Path(command[0]).name} ended with status {result.returncode}:\n{ending}")
    return Output(result.stdout, result.stderr)


@contextmanager
def workshop() -> Iterator[tuple[Path, ThreadPoolExecutor]]:
    """Gives a folder for programs, and a pool that runs them while Cargo builds the next."""
    with tempfile.TemporaryDirectory() as folder:
        pool = ThreadPoolExecutor(os.cpu_count())
        try:
            yield Path(folder), pool
        finally:
            pool.shutdown(cancel_futures=True)


def exit_with(main: Callable[[], bool]) -> NoReturn:
    """Runs `main`, which returns whether all went well."""
    try:
        sys.exit(0 if main() else 1)
    except Failure as failure:
        sys.exit(str(failure))
