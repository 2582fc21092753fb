"""Emits the JavaScript binding: its calls, their types, and the layouts that its support reads."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from header import Api
from js_layouts import camel, constant_name, form, is_definition, layouts, size_of
from js_types import comment, declarations, given, returned, type_name, view
from signatures import NAME, QUERY, Argument, Call, Role, calls, pointer_fields
from source_text import NOTICE, wrapped

IMPORTS = """import {
  borrow, borrowEach, copyResults, idsByName, passBatch, passColumns, passQuery, reserveResults,
} from "./arrays.js";
import { convert, pass, read, reserve, splitFormat } from "./forms.js";
import {
  Owner, check, fileBytes, handle, native, own, passString, readString, refuse, scoped,
} from "./memory.js";

export { View } from "./arrays.js";
export { HitsparkError } from "./memory.js";"""

# The module has one thread, so there are no jobs to give.
JOBS = "hsp_jobs"
# Errors carry the message, and the module cannot draw into any memory but its own.
LEFT_OUT = {
    "hsp_last_error",
    "hsp_world_set_jobs",
    "hsp_world_draw_capacity",
    "hsp_world_draw_into",
    "hsp_world_draw_triangles_capacity",
    "hsp_world_draw_triangles_into",
}
# A world keeps its plane, in which vectors may have two numbers.
BEFORE = {"hsp_world_create": "this.plane = def?.plane;"}
AFTER = {
    "hsp_world_snapshot": "snapshot.plane = this.plane;",
    "hsp_world_restore": "this.plane = snapshot.plane;",
}
# As in a file, one object holds a number's style and its format.
STYLE, FORMAT = "hsp_number_def", "hsp_format_def"


def emit(api: Api) -> dict[str, str]:
    """The files, by path."""
    bound = [
        _Method(api, call)
        for call in calls(api)
        if call.owner != JOBS and call.function.name not in LEFT_OUT
    ]
    files = {
        "hitspark.js": _code(api, bound),
        "hitspark.d.ts": _types(api, bound),
        "layouts.js": layouts(api),
    }
    return {
        f"bindings/js/{name}": "\n".join([f"// {NOTICE}", *lines, ""])
        for name, lines in files.items()
    }


def _classes(api: Api, methods: list["_Method"]) -> Iterator[tuple[str, list["_Method"]]]:
    for opaque in api.opaque:
        if opaque != JOBS:
            yield type_name(opaque), [method for method in methods if method.call.owner == opaque]


def _code(api: Api, methods: list["_Method"]) -> Iterator[str]:
    yield IMPORTS
    constants = ", ".join(map(constant_name, api.constants.values()))
    yield from wrapped(f'export {{ {constants} }} from "./layouts.js";')
    yield from (f"\n{method.code()}" for method in methods if not method.call.owner)
    for name, members in _classes(api, methods):
        bodies = [member.code() for member in members]
        if not any(member.constructs for member in members):
            bodies.insert(0, f'constructor() {{\n  refuse("{name} has no constructor");\n}}')
        yield f"\nexport class {name} extends Owner {{"
        yield textwrap.indent("\n\n".join(bodies), "  ")
        yield "}"


def _types(api: Api, methods: list["_Method"]) -> Iterator[str]:
    yield Path(__file__).with_name("support.d.ts").read_text(encoding="utf-8")
    for constant in api.constants.values():
        yield from comment(constant.doc)
        yield f"export const {constant_name(constant)}: number;"
    yield ""
    yield from declarations(api)
    yield from (f"\n{method.declaration()}" for method in methods if not method.call.owner)
    for name, members in _classes(api, methods):
        yield f"\nexport class {name} extends Owner {{"
        if not any(member.constructs for member in members):
            yield "  private constructor();"
        yield from (textwrap.indent(member.declaration(), "  ") for member in members)
        yield "}"
    yield "\nexport {};"


@dataclass
class _Method:
    """A call's parts, which each argument adds to. A local's name starts with $."""

    api: Api
    call: Call
    # The types of the parameters, by name.
    required: dict[str, str] = field(default_factory=dict)
    optional: dict[str, str] = field(default_factory=dict)
    statements: list[str] = field(default_factory=list)
    # The value and the type of each result, by name.
    results: dict[str, tuple[str, str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        function = self.call.function
        self.constructs = self.call.name == "create"
        self.world = "this" if self.call.owner == "hsp_world" else "null"
        self.statements += [BEFORE[function.name]] if function.name in BEFORE else []
        self._add_batches()
        passed = [self._add(argument) for argument in self.call.arguments]
        native = f"native._{function.name}({', '.join(passed)})"
        for buffer in self.call.having(Role.BUFFER):
            self._add_buffer(buffer, native)
        if function.returns.name == "hsp_status":
            self.statements.append(f"check({native});")
        elif function.returns.pointers:
            self.results[""] = (f"readString({native})", "string")
        else:
            self.results[""] = (native, "number")
        self.statements += [AFTER[function.name]] if function.name in AFTER else []
        for array in self.call.having(Role.BORROWED):
            if len(array.factors) == 1:
                del self.results[camel(array.factors[0])]

    def code(self) -> str:
        """Its JavaScript."""
        values = [f"{name}: {value}" for name, (value, _) in self.results.items()]
        statements = list(self.statements)
        if len(values) == 1:
            statements += [f"return {value};" for value, _ in self.results.values()]
        elif values:
            statements.append(f"return {{ {', '.join(values)} }};")
        defaults = dict.fromkeys(self._all_defaults(), " = {}")
        parameters = [name + defaults.get(name, "") for name in self.required | self.optional]
        return "\n".join(
            [
                f"{self._head()}({', '.join(parameters)}) {{",
                *["  super();"] * self.constructs,
                f"  {'' if self.constructs else 'return '}scoped(() => {{",
                *(f"    {line}" for statement in statements for line in wrapped(statement)),
                "  });",
                "}",
            ]
        )

    def declaration(self) -> str:
        """Its TypeScript."""
        types = [f"{name}: {kind}" for name, (_, kind) in self.results.items()]
        result = f"{{ {', '.join(types)} }}" if types else "void"
        if len(types) == 1:
            [(_, result)] = self.results.values()
        may_omit = [*self.optional, *self._all_defaults()]
        parameters = ", ".join(
            f"{name}{'?' * (name in may_omit)}: {kind}"
            for name, kind in (self.required | self.optional).items()
        )
        line = f"{self._head()}({parameters}){'' if self.constructs else f': {result}'};"
        return "\n".join([*comment(self.call.function.doc), *wrapped(line)])

    def _head(self) -> str:
        if self.constructs:
            return "constructor"
        if not self.call.owner:
            return f"export function {camel(self.call.name)}"
        return "static " * (not self.call.having(Role.SELF)) + camel(self.call.name)

    def _all_defaults(self) -> list[str]:
        """A definition that is the last required parameter may be left out."""
        return [name for name in list(self.required)[-1:] if name == "def"]

    def _take(self, argument: Argument, kind: str) -> None:
        (self.optional if argument.optional else self.required)[camel(argument.name)] = kind

    def _add_batches(self) -> None:
        """Each array has its own count, and the columns of the batch share one."""
        arrays = [[array] for array in self.call.having(Role.ARRAY)]
        for columns in filter(None, [self.call.having(Role.BATCH), *arrays]):
            names = ", ".join(f"${camel(column.name)}" for column in columns)
            entries = ", ".join(map(_column, columns))
            count = self._count(columns[0])
            self.statements.append(
                f"const [{count}, {names}] = passBatch({self.world}, {entries});"
            )

    def _count(self, array: Argument) -> str:
        return next(
            f"${camel(a.name)}" for a in self.call.having(Role.LENGTH) if a.of == array.name
        )

    def _add_buffer(self, buffer: Argument, native: str) -> None:
        name, kind, count = camel(buffer.name), buffer.type.name, self._count(buffer)
        room = f'${name} = reserveResults("{kind}", {count});'
        if buffer.total:
            # A first call, with no room, finds how much is needed.
            total = self.results.pop(camel(buffer.total))[0]
            self.statements += [f"let ${name} = 0, {count} = 0;", f"check({native});"]
            self.statements += [f"{count} = {total};", room]
        else:
            self.statements.append(
                f'const {count} = convert("size_t", "{count[1:]}", {count[1:]});'
            )
            self.statements.append(f"const {room}")
        value, result = f'copyResults("{kind}", ${name}, {count})', view(self.api, kind)
        if is_definition(kind):
            value, result = f"[...{value}]", f"{returned(kind)}[]"
        self.results[name] = (value, result)

    def _add(self, argument: Argument) -> str:
        """Adds what `argument` needs, and returns what to pass to the C function."""
        name, kind = camel(argument.name), form(argument.name, argument.type.name)
        match argument.role:
            case Role.SELF:
                return f'handle("the {name}", this)'
            case Role.OBJECT if kind == JOBS:
                return "0"
            case Role.VALUE | Role.OBJECT | Role.STRING | Role.STRUCT | Role.COLUMNS:
                passed = self._add_input(argument, name, kind)
                return f"{name} == null ? 0 : {passed}" if argument.optional else passed
            case Role.ARRAY | Role.BATCH:
                self._take(
                    argument, "string | Uint8Array" if kind == "char" else f"Batch<{given(kind)}>"
                )
                return f"${name}"
            case Role.STRIDE | Role.STRUCT_SIZE:
                return str(size_of(self.api, self.call.named(argument.of).type.name))
            case Role.LENGTH:
                array = self.call.named(argument.of)
                if array.role == Role.BUFFER and not array.total:
                    self._take(argument, "number")
                return self._enough(array) if array.enough else f"${name}"
            case Role.BUFFER:
                return f"${name}"
        room, value, result = self._output(argument, f"${name}", kind)
        self.statements.append(f"const ${name} = {room};")
        self.results[name] = (value, result)
        return f"${name}"

    def _add_input(self, argument: Argument, name: str, kind: str) -> str:
        kinds = [other.type.name for other in self.call.having(Role.STRUCT)]
        if kind == STYLE and FORMAT in kinds:
            self._take(argument, f"{given(STYLE)} & {given(FORMAT)}")
            self.statements.append(f"const [style, format] = splitFormat({name});")
            return f'pass("{kind}", "{name}", style, this)'
        if not (kind == FORMAT and STYLE in kinds):
            self._take(argument, given(kind))
        if argument.role == Role.OBJECT:
            return f'handle("{name}", {name}, {type_name(kind)})'
        if argument.role == Role.STRING:
            return f'passString("{name}", {name})'
        if kind == QUERY:
            return f"passQuery({name}, {self._count(self.call.having(Role.BATCH)[0])})"
        function = {Role.VALUE: "convert", Role.STRUCT: "pass", Role.COLUMNS: "passColumns"}
        return f'{function[argument.role]}("{kind}", "{name}", {name}, {self.world})'

    def _enough(self, text: Argument) -> str:
        return str(self.api.constants[text.enough].value)

    def _output(self, argument: Argument, at: str, kind: str) -> tuple[str, str, str]:
        """How to make room for an output, how to read it, and its type."""
        slot = 'reserve("size_t")'
        owner = "this" if self.call.owner else "null"
        match argument.role:
            case Role.OUT_STRING:
                return f'reserve("char", {self._enough(argument)})', f"readString({at})", "string"
            case Role.BORROWED_STRING:
                return slot, f'readString(read("size_t", {at}))', "string"
            case Role.CREATED:
                made = "this" if self.constructs else f"Object.create({type_name(kind)}.prototype)"
                return slot, f"own({made}, {at}, native._{kind}_destroy)", type_name(kind)
            case Role.BORROWED:
                length = " * ".join(f'read("size_t", ${camel(f)})' for f in argument.factors)
                items = f'borrow("{kind}", {at}, {length}, {owner})'
                if kind == NAME:
                    return slot, f"idsByName({items})", "Record<string, Id>"
                return slot, items, view(self.api, kind)
            case Role.PER_ITEM:
                rows = [f'convert("uint32_t", "{f}", {f})' for f in map(camel, argument.factors)]
                length = " * ".join([self._count(self.call.having(Role.BATCH)[0]), *rows])
                room = f'reserveResults("{kind}", {length})'
                return room, f'copyResults("{kind}", {at}, {length})', view(self.api, kind)
            case Role.RESULT if kind in self.api.structs and pointer_fields(self.api.structs[kind]):
                return f'reserve("{kind}")', f'borrowEach("{kind}", {at}, {owner})', returned(kind)
            case Role.RESULT:
                # The library reads a definition's struct_size before it writes the rest.
                filled = f'pass("{kind}", "{argument.name}", {{}})'
                room = filled if is_definition(kind) else f'reserve("{kind}")'
                return room, f'read("{kind}", {at})', returned(kind)
        raise ValueError(f"{self.call.function.name}: JavaScript cannot take `{argument.name}`")


def _column(column: Argument) -> str:
    """An entry for passBatch."""
    name, kind = camel(column.name), column.type.name
    value = f'fileBytes("{name}", {name})' if kind == "char" else name
    return f'["{kind}", "{name}", {value}{", true" * column.optional}]'
