// Makes the form of an entry from the JSON Schema. It knows each `x-form`, and no field by name.

import {
  checkBox,
  colorPicker,
  dropDown,
  itemOf,
  labelled,
  numberBox,
  slider,
  textBox,
  toNumber,
} from "./controls.js";
import { button, element, repeated, row } from "./dom.js";
import { table } from "./file.js";
import { keysEditor } from "./keys.js";

function range(cell, field, { unit }) {
  const ends = () => [0, -1].map((end) => [cell.get()].flat().at(end));
  const end = (index) => ({
    get: () => ends()[index],
    set(value) {
      const [low, high] = ends().with(index, value);
      // One end pushes the other, and both are infinite or unset together.
      const apart = typeof low === "number" && typeof high === "number" && low < high;
      cell.set(apart ? [low, high] : value);
    },
  });
  return ["min", "max"].map((text, index) => labelled(text, ...slider(end(index), field, unit)));
}

const vector = (axes) => (cell, field) => {
  const least = axes.map(() => Math.max(field.minimum, 0));
  const axis = (index) => ({
    get: () => cell.get()?.[index],
    set: (value) =>
      cell.set(
        value === null ? null : Object.assign([...(cell.get() ?? least)], { [index]: value }),
      ),
  });
  return [
    row(...axes.flatMap((text, index) => [element("small", {}, text), numberBox(axis(index))])),
  ];
};

/** A text box for a list with commas between its items. */
function listBox(get, set, placeholder) {
  const split = (text) => text.split(",").filter((item) => item.trim());
  const cell = { get: () => get().join(", "), set: (text) => set(split(text)) };
  return [textBox(cell, { placeholder })];
}

function id(cell, field, { names, select }) {
  const values = [...("default" in field ? [null] : []), ...field["x-names"].flatMap(names)];
  const go = button("Edit", () => select(cell.get()), { show: () => (go.disabled = !cell.get()) });
  return [row(dropDown(cell, values), go)];
}

function texture(cell) {
  const builtin = {
    get: () => cell.get() === "builtin",
    set: (on) => cell.set(on ? "builtin" : 0),
  };
  return [row(element("label", {}, checkBox(builtin), " The built-in sheet"), numberBox(cell))];
}

const number = (cell, field, { unit }) => [row(...slider(cell, field, unit))];
const keys = (cell, field, { timed }) => [keysEditor(cell, field, timed)];

const editors = {
  float32: number,
  float64: number,
  int32: number,
  uint32: number,
  range,
  id,
  texture,
  curve: keys,
  gradient: keys,
  vec2: vector(["x", "y"]),
  vec3: vector(["x", "y", "z"]),
  flag: (cell) => [row(checkBox(cell))],
  choice: (cell, field) => [dropDown(cell, field.enum)],
  text: (cell) => [textBox(cell)],
  color: (cell) => [row(...colorPicker(cell))],
  durations: (cell) =>
    listBox(
      () => cell.get() ?? [],
      (items) => cell.set(items.length ? items.map(toNumber) : null),
      "0.1, 0.1, 0.3",
    ),
  units: (cell) =>
    listBox(
      () => Object.entries(cell.get()).map((pair) => pair.join("=")),
      (items) => cell.set(table(items.map((item) => item.trimStart().split(/=(.*)/)))),
      "1000=K, 1e6=M",
    ),
};

/** The field that holds the times of a curve's keys: `size_times` for `size_over_life`. */
function timesOf(properties, key) {
  const times = `${key.split("_")[0]}_times`;
  return properties[times] ? [times] : [];
}

function fieldEditor(record, properties, key, context) {
  const field = properties[key];
  const hasKeys = editors[field["x-form"]] === keys;
  // A curve and its times change together, or the library would refuse their lengths.
  const owned = [key, ...(hasKeys ? timesOf(properties, key) : [])];
  const value = (name) => record.get()[name] ?? properties[name]?.default ?? null;
  function store(values) {
    const changed = { ...record.get() };
    owned.forEach((name, index) => {
      changed[name] = values[index] ?? null;
      if (changed[name] === null) delete changed[name];
    });
    record.set(changed);
  }
  const cell = hasKeys
    ? { get: () => [value(key), value(owned[1])], set: store }
    : { get: () => value(key), set: (changed) => store([changed]) };

  const controls = editors[field["x-form"]](cell, field, { ...context, timed: owned.length > 1 });
  const reset = button("Reset", () => store([]), {
    className: "plain reset",
    hidden: context.required?.includes(key),
  });
  const node = element(
    "div",
    {
      className: "field",
      role: "group",
      ariaLabel: key,
      show() {
        node.classList.toggle(
          "stated",
          owned.some((name) => name in record.get()),
        );
        node.hidden = !`${key} ${field.description}`.toLowerCase().includes(context.filter());
      },
    },
    row(element("label", {}, key), reset),
    ...controls,
    element("small", {}, field.description.replaceAll("`", "")),
  );
  return node;
}

function recordForm(cell, { properties, required }, context) {
  return Object.keys(properties)
    .filter((key) => properties[key]["x-form"] !== "times")
    .map((key) => fieldEditor(cell, properties, key, { ...context, required }));
}

function listForm(cell, { items, minItems, maxItems }, context) {
  const count = () => cell.get().length;
  function burst(index) {
    const remove = button("Remove", () => cell.set(cell.get().toSpliced(index, 1)), {
      disabled: count() <= minItems,
    });
    const legend = element("legend", {}, `Burst ${index + 1} `, remove);
    return element("fieldset", {}, legend, ...recordForm(itemOf(cell, index), items, context));
  }
  const add = button("Add burst", () => cell.set([...cell.get(), cell.get().at(-1)]), {
    show: () => (add.disabled = count() >= maxItems),
  });
  return [repeated(count, burst), add];
}

/**
 * The elements that edit the entry in `cell`. `context` has the file's `unit`, `names(section)`,
 * `select(name)`, and `filter()`, which gives the text that a field must have to be shown.
 */
export const makeForm = (cell, schema, context) =>
  (schema.items ? listForm : recordForm)(cell, schema, context);
