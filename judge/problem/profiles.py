"""Profiles: the compiler commands, and how each one's grader treats a run."""

from collections.abc import Sequence
from typing import NamedTuple

SANITIZER_STATUS = 86
_SANITIZER_OPTIONS = f"exitcode={SANITIZER_STATUS}:allow_addr2line=1:color=never"
_USUAL_FLAGS = ("-std=gnu17", "-O2")


class Profile(NamedTuple):
    """The command is: compiler, flags, extra_flags, the file, -lm."""

    name: str
    flags: tuple[str, ...]
    compiler: str = ""  # empty: $CC, or else cc
    takes_own_flags: bool = False  # a solution's own flags replace `flags`
    extra_flags: tuple[str, ...] = ()
    environment: tuple[str, ...] = ()
    leeway: int = 1  # multiplies the time and memory limits
    feeds_stdin: bool = False
    sanitizes: bool = False
    golfs: bool = False  # any exit status will do, and bytes are shown
    added_flags: tuple[str, ...] = ()  # the user's, which end extra_flags
    spelling: tuple[tuple[str, str], ...] = ()  # in C++, where it is not the usual one
    has_user_site: bool = True  # Python finds the user's own packages


DEFAULT = Profile("default", _USUAL_FLAGS, takes_own_flags=True)

PROFILES = {
    profile.name: profile
    for profile in (
        DEFAULT,
        Profile(
            "sanitize",
            _USUAL_FLAGS,
            takes_own_flags=True,
            # Older sanitizers crash at random on kernels that spread a
            # position-independent program widely, hence -no-pie.
            extra_flags=(
                "-g",
                "-O1",
                "-fsanitize=address,undefined",
                "-fno-sanitize-recover=all",
                "-no-pie",
            ),
            environment=(
                f"ASAN_OPTIONS={_SANITIZER_OPTIONS}:detect_leaks=0:handle_abort=1"
                ":handle_sigill=1:quarantine_size_mb=16",
                f"UBSAN_OPTIONS={_SANITIZER_OPTIONS}",
            ),
            leeway=3,
            sanitizes=True,
        ),
        Profile("c90", ("-std=c90", "-pedantic-errors", "-O2")),
        Profile(
            "kattis",
            ("-g", "-O2", "-std=gnu17", "-static"),
            "gcc",
            feeds_stdin=True,
            spelling=(("-std=gnu17", "-std=gnu++23"),),
        ),
        Profile(
            "domjudge",
            ("-x", "c", "-Wall", "-O2", "-static", "-pipe"),
            "gcc",
            feeds_stdin=True,
        ),
        Profile("clang", _USUAL_FLAGS, "clang", takes_own_flags=True),
        Profile("tcc", (), "tcc", leeway=3),  # it does not optimise
        Profile("golf", ("-w", "-std=gnu89"), golfs=True),
    )
}


def with_flags(profile: Profile, flags: Sequence[str]) -> Profile:
    """Add flags after all others, where they have the last word."""
    return profile._replace(
        extra_flags=(*profile.extra_flags, *flags),
        added_flags=(*profile.added_flags, *flags),
    )


def with_sanitizers(profile: Profile) -> Profile:
    """Keep a profile's dialect and its way to run, but build as `sanitize` does."""
    sanitize = PROFILES["sanitize"]._replace(
        flags=tuple(flag for flag in profile.flags if flag != "-static"),
        takes_own_flags=profile.takes_own_flags,
        feeds_stdin=profile.feeds_stdin,
        extra_flags=(*PROFILES["sanitize"].extra_flags, "-O0"),  # builds far quicker
        golfs=profile.golfs,
        spelling=profile.spelling,
    )
    return with_flags(sanitize, profile.added_flags)
