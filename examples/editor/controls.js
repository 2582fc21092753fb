// Inputs for one value. Each reads and writes a cell: an object with `get()` and `set(value)`.

import { button, element, row } from "./dom.js";

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** What is not a number stays text, for the library to accept ("infinity") or explain. */
export const toNumber = (text) => (text.trim() && isFinite(text) ? Number(text) : text.trim());

/** The cell of one item of a list. */
export const itemOf = (cell, index) => ({
  get: () => cell.get()[index] ?? null,
  set: (value) => cell.set(Object.assign([...cell.get()], { [index]: value })),
});

export const textBox = (cell, properties = {}) =>
  element("input", {
    type: "text",
    onchange: ({ target }) => cell.set(target.value),
    show: (input) => (input.value = cell.get() ?? ""),
    ...properties,
  });

export const numberBox = (cell) =>
  textBox(
    { get: cell.get, set: (text) => cell.set(text ? toNumber(text) : null) },
    { className: "number", placeholder: "unset" },
  );

export const checkBox = (cell) =>
  element("input", {
    type: "checkbox",
    onchange: ({ target }) => cell.set(target.checked),
    show: (input) => (input.checked = cell.get()),
  });

export const dropDown = (cell, values) =>
  element(
    "select",
    {
      onchange: ({ target }) => cell.set(values[target.selectedIndex]),
      show: (select) => (select.selectedIndex = values.indexOf(cell.get())),
    },
    ...values.map((value) => element("option", {}, value ?? "(none)")),
  );

/** A slider and a box for the exact value. `unit` is the file's units per metre. */
export function slider(cell, field, unit = 1) {
  const { minimum = -Infinity, maximum = Infinity } = field;
  const whole = field["x-form"]?.includes("int");
  // Most limits are far wider than is useful. The slider then reaches ten times the default, or
  // 100 m for a length, on a cubic scale that leaves room for small values.
  const usual = field["x-length"] ? 100 * unit : whole ? 100 : 10;
  const reach = Math.max(usual, 10 * (Number(field.default) || 0));
  const power = maximum - minimum > reach ? 3 : 1;
  const toSlider = (value) => Math.sign(value) * Math.abs(value) ** (1 / power);
  const range = element("input", {
    type: "range",
    step: "any",
    min: toSlider(Math.max(minimum, -reach)),
    max: toSlider(Math.min(maximum, reach)),
    oninput() {
      const value = range.valueAsNumber ** power;
      const rounded = whole ? Math.round(value) : Number(value.toPrecision(3));
      // Some minimums only mean "above 0", and nobody wants 1e-18.
      cell.set(
        clamp(
          Number(rounded.toFixed(3)),
          minimum > 0 ? Math.max(minimum, 0.001) : minimum,
          maximum,
        ),
      );
    },
    onblur: () => range.show(),
    show() {
      const value = toSlider(cell.get() === "infinity" ? reach : cell.get());
      // While it is held, rounding must not pull it back.
      if (document.activeElement !== range) range.value = value;
    },
  });
  const endless = field.anyOf?.some((option) => option.const === "infinity");
  const infinity = button("∞", () => cell.set("infinity"), { title: "Infinity" });
  return [range, numberBox(cell), ...(endless ? [infinity] : [])];
}

export const toHex = (channels) =>
  `#${channels
    .map((value) =>
      Math.round(255 * value)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;

/** A picker for red, green and blue, and a slider for alpha. */
export function colorPicker(cell) {
  const alpha = { ...itemOf(cell, 3), get: () => cell.get()[3] ?? 1 };
  const channel = (hex) => Number((parseInt(hex, 16) / 255).toFixed(3));
  const picker = element("input", {
    type: "color",
    oninput: () => cell.set([...picker.value.match(/\w\w/g).map(channel), ...cell.get().slice(3)]),
    show: () => (picker.value = toHex(cell.get().slice(0, 3))),
  });
  return [picker, element("small", {}, "alpha"), ...slider(alpha, { minimum: 0, maximum: 1 })];
}

export const labelled = (text, ...controls) => row(element("small", {}, text), ...controls);
