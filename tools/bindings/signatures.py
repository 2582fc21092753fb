"""Works out what each parameter of a C function is for, from the header's conventions.

The C# and Lua emitters both turn these roles into calls that take no pointers.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from header import Api, Field, Function, Parameter, Struct, Type

# The two definitions that point at the host's arrays.
TARGETS = "hsp_targets_def"
QUERY = "hsp_query_def"

SIZE = Type("size_t")


class Role(Enum):
    """What a parameter is for."""

    SELF = auto()
    VALUE = auto()
    OBJECT = auto()
    CALLBACK = auto()
    STRUCT = auto()  # one, by const pointer
    STRING = auto()
    ARRAY = auto()  # packed input
    BATCH = auto()  # strided input; a call's first one sets the count
    LENGTH = auto()  # of the array before it
    STRIDE = auto()
    BUFFER = auto()  # output with a length of its own
    TEXT = auto()  # a buffer of characters
    ANSWERS = auto()  # output with a row for each item of the batch
    RESULT = auto()
    CREATED = auto()
    LENT = auto()  # the library's own array; the results after it multiply to its length
    LENT_STRING = auto()


@dataclass(frozen=True)
class Argument:
    """A parameter with its role. A LENGTH or STRIDE describes the argument named `of`."""

    name: str
    type: Type
    role: Role
    optional: bool
    of: str


@dataclass(frozen=True)
class Call:
    """hsp_world_step is the call "step" of the owner "hsp_world". A free one has the owner ""."""

    function: Function
    owner: str
    name: str
    arguments: tuple[Argument, ...]

    def having(self, *roles: Role) -> list[Argument]:
        """The arguments in any of these roles."""
        return [argument for argument in self.arguments if argument.role in roles]

    @property
    def row_factors(self) -> list[Argument]:
        """The arguments that multiply to the length of one row of ANSWERS."""
        return [value for value in self.having(Role.VALUE) if value.type.name == "uint32_t"]

    @property
    def strideless(self) -> list[Argument]:
        """The batches that must share the first one's stride."""
        strided = {stride.of for stride in self.having(Role.STRIDE)}
        return [batch for batch in self.having(Role.BATCH) if batch.name not in strided]


def calls(api: Api) -> Iterator[Call]:
    """Every function but the defaults and destructors, which belong to their types."""
    optional = _optional_parameters(api)
    for function in api.functions.values():
        if function.name.endswith(("_defaults", "_destroy")):
            continue
        owner = next((name for name in api.opaque if function.name.startswith(name + "_")), "")
        arguments: list[Argument] = []
        for index, parameter in enumerate(function.parameters):
            role = _role(api, function, index, owner, arguments)
            of = _described(parameter, role, arguments)
            arguments.append(
                Argument(parameter.name, parameter.type, role, parameter in optional, of)
            )
        name = function.name.removeprefix(f"{owner or 'hsp'}_")
        yield Call(function, owner, name, tuple(arguments))


def pointer_fields(struct: Struct) -> list[Field]:
    """The fields that point at arrays."""
    return [field for field in struct.fields if field.type.pointers]


def _optional_parameters(api: Api) -> set[Parameter]:
    """A parameter that the header calls optional once is optional wherever it recurs."""
    phrase = r"(?:`\w+`(?: and )?)+(?: argument)?(?: below)? (?:is|are) optional|optional `\w+`"
    everywhere = " ".join(f.section for f in api.functions.values())
    found: set[Parameter] = set()
    for function in api.functions.values():
        phrases = " ".join(re.findall(phrase, f"{function.doc} {everywhere}"))
        found.update(p for p in function.parameters if f"`{p.name}`" in phrases)
    return found


def _role(api: Api, function: Function, index: int, owner: str, before: list[Argument]) -> Role:
    name, kind = function.parameters[index].name, function.parameters[index].type
    if kind.name in api.opaque:
        if kind.pointers == 2:
            return Role.CREATED
        return Role.SELF if index == 0 and kind.name == owner else Role.OBJECT
    if kind.name in api.callbacks:
        return Role.CALLBACK
    if kind == SIZE and name.endswith("stride"):
        return Role.STRIDE
    if kind == SIZE and before and before[-1].type.pointers and before[-1].role != Role.SELF:
        return Role.VALUE if before[-1].role == Role.OBJECT else Role.LENGTH
    if not kind.pointers or kind.name == "void":
        return Role.VALUE
    if kind.pointers == 2:
        return Role.LENT_STRING if kind.name == "char" else Role.LENT

    # Arrays of one type may share the length that follows them.
    after = (p.type for p in function.parameters[index:] if p.type != kind)
    sized = next(after, None) == SIZE
    strided = any(p.name.endswith("stride") for p in function.parameters)
    if kind.const and sized:
        return Role.BATCH if strided else Role.ARRAY
    if kind.const:
        return Role.STRING if kind.name == "char" else Role.STRUCT
    if sized:
        return Role.TEXT if kind.name == "char" else Role.BUFFER
    # A query answers item by item, and a call that changes its object has one result.
    return Role.ANSWERS if strided and function.parameters[0].type.const else Role.RESULT


def _described(parameter: Parameter, role: Role, before: list[Argument]) -> str:
    if role == Role.STRIDE and parameter.name != "stride":
        return parameter.name.removesuffix("_stride")
    if role in (Role.LENGTH, Role.STRIDE):
        return next((a.name for a in before if a.role == Role.BATCH), before[-1].name)
    return ""
