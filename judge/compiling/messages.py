"""Read what a compiler said: its errors and its warnings."""

import re

# The errors that "Porting to GCC 14" lists, as older gcc and clang word them.
_REFUSED = (
    r"\[-W(implicit-int|implicit-function-declaration|int-conversion|return-mismatch"
    r"|incompatible-(function-)?pointer-types|declaration-missing-parameter-type)\]"
    r"|'return' with (no|a) value, in function|parameter names \(without types\)"
    r"|pointer(/integer)? type mismatch in conditional"
)
_HARMLESS = r"\[-W(unused(?!-value|-comparison)|sign-compare|char-subscripts)"
# The first only repeats a missing declaration; every scanf may draw the second.
_NOISE = r"\[-W(builtin-declaration-mismatch|unused-result)\]"
_CONTEXT = rb"(?i)^in file |: (in|at) |: +(recursively )?required (from|by) "
_MISSING = re.compile(  # as GNU's, LLVM's, tcc's and Apple's linkers say it
    rb"undefined (?:reference to|symbol:?) [`']?([^('\n]++)|^  \"_?([^(\"\n]++)", re.M
)
_LACKS_MEMORY = re.compile(
    rb"^[\w+.-]+: (?:[a-z ]*error: )?(?:(?:unable to execute command: )?Killed"
    rb"|ld terminated with signal 9|out of memory)|^virtual memory exhausted",
    re.M,
)
_LACKS_HEADER = re.compile(
    rb"error: '?bits/stdc\+\+\.h(?:: No such file|' file not found)"
)
_CONTEXT_LINES = 4  # a C++ template can bring dozens


def errors_first(messages: bytes) -> bytes:
    """Move each warning, with its source line and notes, behind the errors."""
    errors: list[bytes] = []
    warnings: list[bytes] = []
    context: list[bytes] = []  # such as "In function 'main':", for what follows
    current = errors
    lines = messages.splitlines()
    for line, following in zip(lines, [*lines[1:], b""], strict=False):
        # Before version 17, clang quotes the source without a margin.
        is_quoted = not line[:1].strip() or re.fullmatch(rb"[ ~]*+\^[ ~]*", following)
        if is_quoted or re.fullmatch(rb"[ ~]*\^[ ~]*", line):
            (context or current).append(line)
            continue
        severity = re.search(rb"(?:^|: )(?:fatal )?(error|[Ww]arning|note): ", line)
        if not severity and re.search(_CONTEXT, line):
            context.append(line)
            continue
        if not severity or severity[1] == b"error":
            current = warnings if line.endswith(b" generated.") else errors
        elif severity[1] != b"note":
            current = warnings
        current += [*context[-_CONTEXT_LINES:], line]
        context = []
    return b"\n".join(errors + context + warnings)


def missing_symbols(messages: bytes) -> set[bytes]:
    """Return the names that the linker lacks, without a class or a namespace."""
    names = (
        re.findall(rb"\w+", (a or b).split(b"[")[0].split(b"<")[0])
        for a, b in _MISSING.findall(messages)
    )
    return {words[-1] for words in names if words}


def machines_fault(messages: bytes, was_killed: bool) -> str:
    """Say why a compiler failed, if the source is not to blame."""
    if was_killed or _LACKS_MEMORY.search(messages):
        return "the system ended the compiler, most likely for lack of memory"
    if _LACKS_HEADER.search(messages) and b".c:" not in messages:
        return (
            "this compiler lacks bits/stdc++.h, which is GCC's. Install GCC, on a Mac "
            "by 'brew install gcc', and name it as in CXX=g++-15"
        )
    return ""


def brief_warnings(messages: str) -> str:
    """Cut the warnings down to one line each, the gravest first."""
    lines = []
    parts = re.split(r"(?m)^([^\s/:][^\s:]*+:\d+)(?::\d+)?: warning: ", messages)
    for place, block in zip(parts[1::2], parts[2::2], strict=True):
        text = block.partition("\n")[0]
        header = re.search(r"note: include (?:the header )?'?(<[\w/.]+>)", block)
        if header and is_refused_by_new_gcc(text):
            text += f"; add #include {header[1]}"
        if not re.search(_NOISE, text):
            lines.append(f"{place}: warning: {text}")
    return "\n".join(sorted(dict.fromkeys(lines), key=is_harmless))


def is_refused_by_new_gcc(warning: str) -> bool:
    return bool(re.search(_REFUSED, warning))


def is_harmless(warning: str) -> bool:
    return bool(re.search(_HARMLESS, warning))
