"""How the C headers' names, types and comments look in C#."""

import re
import textwrap
from collections.abc import Collection, Iterable
from html import escape

from header import Api, Type

PRIMITIVES = {
    "void": "void",
    "char": "byte",
    "float": "float",
    "double": "double",
    "int32_t": "int",
    "int64_t": "long",
    "uint8_t": "byte",
    "uint16_t": "ushort",
    "uint32_t": "uint",
    "uint64_t": "ulong",
    "size_t": "UIntPtr",
    "hsp_id": "uint",
}

# These would clash with types of the System namespaces.
RENAMED = {
    "hsp_index": "SpatialIndex",
    "hsp_list": "DrawList",
    "hsp_range": "FloatRange",
    "hsp_task": "BatchTask",
}

KEYWORDS = {"base", "checked", "event", "fixed", "in", "lock", "object", "out", "params", "ref"}


def pascal(name: str) -> str:
    """max_range is MaxRange."""
    return "".join(word.capitalize() for word in name.split("_"))


def camel(name: str) -> str:
    """max_range is maxRange."""
    return "@" * (name in KEYWORDS) + name[0] + pascal(name)[1:]


def type_name(name: str) -> str:
    """hsp_chain_def is ChainDef."""
    return PRIMITIVES.get(name) or RENAMED.get(name) or pascal(name.removeprefix("hsp_"))


def native_type(api: Api, kind: Type) -> str:
    """The type in a P/Invoke declaration."""
    if kind.name in api.opaque or (kind.name == "void" and kind.pointers):
        return "IntPtr" + "*" * (kind.pointers - 1)
    if kind == Type("hsp_flag"):
        return "byte"
    return type_name(kind.name) + "*" * kind.pointers


def summary(doc: str, parameters: Collection[str] = ()) -> list[str]:
    """A doc comment, in which the names between backticks are spelt as in C#."""

    def code(match: re.Match[str]) -> str:
        return f"<c>{(camel if match[1] in parameters else pascal)(match[1])}</c>"

    text = re.sub(r"`(\w+)`", code, escape(doc, quote=False)).replace("`", "")
    return [f"/// {line}" for line in textwrap.wrap(f"<summary>{text}</summary>", 88) if doc]


def indented(lines: Iterable[str]) -> list[str]:
    """The lines, one level deeper."""
    return [line and "    " + line for line in lines]


def block(head: Iterable[str], body: Iterable[str]) -> list[str]:
    """`head`, then `body` in braces."""
    return [*head, "{", *indented(body), "}"]


def paragraphs(groups: Iterable[list[str]]) -> list[str]:
    """The groups' lines, with a blank one between groups."""
    return [line for group in groups if group for line in ("", *group)][1:]
