"""What the generated C#, Lua and JavaScript have in common as text."""

import re
import textwrap

NOTICE = "Generated from the C headers by tools/bindings/generate.py. Do not edit."


def wrapped(line: str) -> list[str]:
    """A long declaration or call, broken after its commas."""
    unbreakable = re.sub(r"(?<!,) ", "\0", line)
    lines = textwrap.wrap(unbreakable, 88, subsequent_indent="    ", break_long_words=False)
    return [part.replace("\0", " ") for part in lines]
