"""How the C headers' types and defaults look in Python. Both Python emitters share it."""

from collections.abc import Iterator
from dataclasses import dataclass

from header import Api, Field, Struct, Symbol, Typedef, Value

NOTICE = "Generated from the C headers by tools/bindings/generate.py. Do not edit."

# The definitions that keyword arguments fill, less the fields that are arguments of their own.
KEYWORD_DEFINITIONS = {
    "hsp_camera_def": {"view", "projection", "viewport"},
    "hsp_grid_def": {"columns", "rows"},
    "hsp_animation_def": set(),
    "hsp_format_def": set(),
    "hsp_world_def": {"seed"},
    "hsp_particles_def": set(),
    "hsp_burst": set(),
    "hsp_emitter_def": {"particles", "position"},
    "hsp_trail_def": set(),
    "hsp_number_def": set(),
    "hsp_chain_def": set(),
    "hsp_strike_def": set(),
}


@dataclass(frozen=True)
class Form:
    """A field's annotation, and the C++ that sets `{field}` from the Argument `value`."""

    annotation: str
    assignment: str


FORMS = {
    "float": Form("Real", "{field} = value.real()"),
    "double": Form("Real", "{field} = value.number()"),
    "int32_t": Form("Integer", "{field} = value.integer<std::int32_t>()"),
    "uint32_t": Form("Integer", "{field} = value.integer<std::uint32_t>()"),
    "uint64_t": Form("Integer", "{field} = value.integer<std::uint64_t>()"),
    "char": Form("str", "copy_text(value, {field})"),
    "hsp_flag": Form("Flag", "{field} = value.flag()"),
    "hsp_id": Form("Integer", "{field} = value.id()"),
    "hsp_vec2": Form("ArrayLike", "{field} = to_vec2(value)"),
    "hsp_vec3": Form("ArrayLike", "{field} = to_vec3(value, plane)"),
    "hsp_range": Form("Range", "{field} = to_range(value)"),
    "hsp_curve": Form("ArrayLike", "{field} = to_curve(value)"),
    "hsp_times": Form("ArrayLike", "{field} = to_times(value)"),
    "hsp_color": Form("ArrayLike", "{field} = to_color(value)"),
    "hsp_gradient": Form("ArrayLike", "{field} = to_gradient(value)"),
    # A mapping's key type is invariant, so no narrower one takes every kind of number.
    "hsp_unit": Form("Mapping[Any, str]", "copy_units(value, {field})"),
}


@dataclass(frozen=True)
class Option:
    """A field as a keyword argument. Its `default` is a Python value."""

    name: str
    form: Form
    default: object
    doc: str


def title(name: str) -> str:
    """hsp_chain_def is Chain."""
    return name.removeprefix("hsp_").removesuffix("_def").title().replace("_", "")


def visible_fields(struct: Struct) -> list[Field]:
    """The fields that mean something to a user."""
    return [field for field in struct.fields if field.name != "struct_size" and not field.reserved]


def choices(enum: Typedef) -> list[str]:
    """An enumeration's strings, each at the place of its value."""
    if list(enum.members.values()) != list(range(len(enum.members))):
        raise ValueError(f"{enum.name} must count up from 0")
    return [enum.short_name(member) for member in enum.members]


def options(api: Api, definition: str) -> Iterator[Option]:
    """The keyword arguments that fill a definition."""
    for field in visible_fields(api.structs[definition]):
        if field.name in KEYWORD_DEFINITIONS[definition]:
            continue
        kind = field.type.name
        if kind in api.enums:
            form = Form(title(kind) + "Name", f"{{field}} = value.choice(k{title(kind)}Names)")
        else:
            form = FORMS[kind]
        assert field.default is not None
        yield Option(field.name, form, _default(api, kind, field.default), field.doc)


def _default(api: Api, kind: str, value: Value) -> object:
    match kind, value:
        case _, Symbol("HSP_UNSET" | "HSP_NONE" | "HSP_PLANE_NONE") | (Symbol("HSP_UNSET"), *_):
            return None
        case _, Symbol("HSP_UNLIMITED"):
            return None
        case _, Symbol("INFINITY"):
            return float("inf")
        case _, Symbol(member):
            return api.enums[kind].short_name(member)
        case "hsp_flag", _:
            return bool(value)
        case "hsp_range", (low, high) if low == high:
            return low
        case "hsp_curve" | "hsp_gradient", (1, (only,)):
            return only
        case "hsp_times", _:
            return None
        case "hsp_unit", tuple(units):
            return dict(map(_unit, units))
    return value


def _unit(unit: Value) -> tuple[int, str]:
    match unit:
        case (int(exponent), str(name)):
            return 10**exponent, name
    raise ValueError(f"cannot read the unit {unit}")
