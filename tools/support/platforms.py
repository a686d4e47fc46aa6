"""The builds that tools/platforms checks, and what each must show."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from support.guest import AARCH64, ARMV7, CORTEX_M4, CORTEX_M4F, NEOVERSE_V1, Build

POWERPC = "powerpc-unknown-linux-gnu"
THUMB_NEON = "thumbv7neon-unknown-linux-gnueabihf"
RASPBERRY_PI = "arm-unknown-linux-gnueabihf"
# Debian's hard-float C library needs ARMv7, so only this target can be run on an ARMv6 core here.
ARMV6 = "arm-unknown-linux-gnueabi"
ARMV8M = "thumbv8m.main-none-eabihf"
BARE_AARCH64 = "aarch64-unknown-none"

# The GNU names of the Linux targets, for their compilers and libraries.
GNU_NAMES = {
    AARCH64: "aarch64-linux-gnu",
    ARMV7: "arm-linux-gnueabihf",
    THUMB_NEON: "arm-linux-gnueabihf",
    RASPBERRY_PI: "arm-linux-gnueabihf",
    ARMV6: "arm-linux-gnueabi",
    POWERPC: "powerpc-linux-gnu",
}


@dataclass(frozen=True)
class Platform:
    build: Build
    backends: Sequence[str]
    """What the library must choose: its base, then any that it may detect."""
    variant: str = ""
    set: str = "P434"
    cpu: str | None = None
    """The core for QEMU to emulate."""
    board: str | None = None
    """Or the whole machine."""
    picks: int = -1
    """The back end that must run on that core."""
    keeps: str | None = None
    """A register of 32-bit ARM that no kernel may use."""

    @property
    def name(self) -> str:
        return ", ".join(filter(None, [self.build.target, self.variant]))

    @property
    def runs(self) -> bool:
        return bool(self.cpu or self.board or self.build.target == POWERPC)

    @property
    def unwinds(self) -> bool:
        """Whether a profiler's samples must reach the bottom of the stack."""
        return self.cpu is not None and self.build.profile == "release"

    def debug(self, largest_set: str) -> "Platform":
        build = replace(self.build, profile="dev")
        return replace(self, build=build, variant=f"debug, {largest_set}", set=largest_set)

    def with_lto_and_frame_pointers(self, keeps: str | None = None) -> "Platform":
        settings = {"CARGO_PROFILE_RELEASE_LTO": "fat"}
        build = replace(self.build, flags=["-Cforce-frame-pointers=yes"], settings=settings)
        return replace(self, build=build, variant="fat LTO, frame pointers", keeps=keeps)


def with_own_assembly(target: str, core: str, backends: Sequence[str]) -> Platform:
    """Builds a user's floating-point assembly into one object with the kernels."""
    flags = [f"-Ctarget-cpu={core}", "-Ccodegen-units=1", "--cfg=own_assembly"]
    return Platform(Build(target, flags=flags), backends, "own assembly")


BOTH_32 = ["armv7", "armv7-neon"]
LINUX_64 = Platform(Build(AARCH64), ["aarch64", "aarch64-neon"], cpu="cortex-a72")
LINUX_32 = Platform(Build(ARMV7), BOTH_32, cpu="cortex-a15")
BOARD = Platform(Build(CORTEX_M4F), ["cortex-m4f"], board="mps2-an386")
STRICT_FLAGS = ["-Clink-arg=-zforce-bti", "-Clink-arg=--image-base=0x40200000"]

PLATFORMS = [
    LINUX_64.debug("P1008"),
    LINUX_32.debug("P1008"),
    BOARD.debug("P434"),
    LINUX_64.with_lto_and_frame_pointers(),
    replace(LINUX_64, variant="Neoverse V1", cpu=NEOVERSE_V1, picks=0),
    LINUX_32.with_lto_and_frame_pointers(keeps="r11"),
    BOARD.with_lto_and_frame_pointers(keeps="r7"),
    replace(LINUX_32, variant="no NEON", cpu="cortex-a15,neon=off", picks=0, keeps="r11"),
    Platform(Build(THUMB_NEON), ["armv7-neon"], cpu="cortex-a15", keeps="r7"),
    Platform(Build(RASPBERRY_PI), BOTH_32, cpu="cortex-a7"),
    Platform(Build(ARMV6), BOTH_32, "ARM1176", cpu="arm1176", picks=0),
    Platform(Build(ARMV6), BOTH_32, "Cortex-A7", cpu="cortex-a7"),
    Platform(Build(POWERPC), ["portable"], "big-endian"),
    Platform(Build(BARE_AARCH64, flags=STRICT_FLAGS), ["aarch64-neon"], set="P503", board="virt"),
    Platform(Build(CORTEX_M4), ["cortex-m4"], board="mps2-an386"),
    Platform(Build(CORTEX_M4, flags=["-Crelocation-model=rwpi"]), ["cortex-m4"], "RWPI", keeps="r9"),
    Platform(Build(ARMV8M, flags=["-Ctarget-cpu=cortex-m55"]), ["cortex-m4f"], board="mps3-an547"),
    Platform(Build(ARMV8M, "cortex-m4f"), ["cortex-m4f"], "override", board="mps3-an547"),
    # A Cortex-M3 faults on the instructions that only a Cortex-M4 has.
    Platform(Build("thumbv7m-none-eabi"), ["portable"], board="mps2-an385"),
    Platform(Build("thumbv6m-none-eabi"), ["portable"], board="mps2-an385"),
    with_own_assembly(CORTEX_M4F, "cortex-m7", ["cortex-m4f"]),
    with_own_assembly(ARMV7, "cortex-a15", BOTH_32),
    Platform(Build("aarch64-apple-darwin"), ["aarch64"]),
    Platform(Build("aarch64-pc-windows-msvc"), ["aarch64-neon"]),
    Platform(Build("aarch64-linux-android"), ["aarch64", "aarch64-neon"]),
    Platform(Build("aarch64-unknown-none-softfloat"), ["aarch64"]),
    Platform(Build("armv7-linux-androideabi"), BOTH_32),
    Platform(Build("armv7s-apple-ios"), ["armv7-neon"], keeps="r7"),
    Platform(Build("thumbv7a-pc-windows-msvc"), ["armv7-neon"], keeps="r11"),
    Platform(Build("thumbv7r-none-eabihf"), ["armv7"]),
    Platform(Build("wasm32-unknown-unknown"), ["portable"]),
]
