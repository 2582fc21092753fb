// The editor's state, and the page around the form and the picture.

import { toNumber } from "./controls.js";
import { button, element, refresh, row } from "./dom.js";
import * as files from "./file.js";
import { makeForm } from "./form.js";
import { check, presets, Preview } from "./preview.js";

const STORAGE_KEY = "hitspark-editor";
const page = Object.fromEntries(
  [...document.querySelectorAll("[id]")].map((node) => [node.id, node]),
);
const preview = new Preview(page.picture);

// All that outlives a reload. `text` is always a file that the library accepts, and `unit` serves
// a file that states none.
let state = { text: "", unsaved: false, fileName: "", selected: null, view: "above", unit: 1 };
let file; // `state.text` as data.
const history = [];
let lastEdit = { source: null, time: 0 };

const unitOf = (data, { unit }) => data.units_per_metre ?? unit;

/** Moves to a new state, or throws and keeps the old one. */
function show(changes) {
  const next = { ...state, ...changes };
  const data = files.parse(next.text);
  if (!files.sectionOf(data, next.selected)) next.selected = files.allNames(data).at(-1) ?? null;
  const outline = (of, at) =>
    JSON.stringify([
      files.sections.map((section) => files.namesIn(of, section)),
      of.order,
      unitOf(of, at),
      at.view,
    ]);
  // A world keeps its names and their order, so only changes of value are loaded into a live one.
  const sameOutline = file && outline(file, state) === outline(data, next);
  if (sameOutline) preview.reload(next.text, data);
  else preview.open(next.text, data, next.view, unitOf(data, next));
  const sameEntry = sameOutline && next.selected === state.selected;
  [state, file] = [next, data];
  if (!sameEntry) showEntry();
}

function update(changes) {
  show(changes);
  // The work goes on even if the browser refuses to store it.
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(state));
  } catch {
    page.message.textContent = "The browser cannot store this work. Save it before you leave.";
  }
}

/** An event handler that shows why `action` failed, and then shows the state as it is. */
const attempt = (action) => async (event) => {
  page.message.textContent = "";
  try {
    await action(event);
  } catch (error) {
    page.message.textContent = error.message;
  }
  if (file) showValues();
};

/** Applies `change` to a copy of the file, and keeps the result if the library does. */
function edit(change, changes = {}) {
  const before = state;
  const data = files.parse(state.text);
  change(data);
  update({ ...changes, text: `${files.write(data)}\n`, unsaved: true });
  // One drag is one step to undo.
  const source = document.activeElement;
  const time = performance.now();
  const dragging =
    !source.matches("button") && source === lastEdit.source && time - lastEdit.time < 500;
  if (!dragging) history.push(before);
  lastEdit = { source, time };
}

function open(text, fileName, selected = null) {
  try {
    check(text);
  } catch (error) {
    throw new Error(`${fileName}: ${error.message}`);
  }
  if (state.unsaved && !confirm(`Discard your unsaved changes to ${state.fileName}?`)) return;
  update({ text, fileName, selected, unsaved: false });
  history.length = 0;
}

function download({ text, fileName }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}

const openPresets = () => open(presets, "presets.json", "explosion");
const select = attempt((selected) => update({ selected }));
const link = (name) => button(name, () => select(name), { className: "plain" });

/** A new entry, with enough set that there is something to see. */
function starter(section) {
  const unit = unitOf(file, state);
  const sprite = (flipbook) => (file.flipbooks?.[flipbook] ? { flipbook, texture: "builtin" } : {});
  const first = (from) => files.namesIn(file, from)[0] ?? null;
  if (section === "effects" && !first("particles"))
    throw new Error("An effect is made of particles. Make a kind first.");
  const starters = {
    flipbooks: { columns: 8, rows: 4, count: 8 },
    particles: { size: 0.5 * unit, ...sprite("glow_sprite") },
    effects: [
      {
        particles: file.particles?.[state.selected] ? state.selected : first("particles"),
        count: 8,
        speed: 4 * unit,
      },
    ],
    trails: { width: 0.5 * unit, ...sprite("spark_sprite") },
    chains: { trail: first("trails"), number: first("numbers") },
    strikes: { radius: 2 * unit, number: first("numbers") },
  };
  return starters[section] ?? {};
}

function add(section, stem, entry) {
  const selected = files.freeName(file, stem);
  edit((data) => files.add(data, section, selected, entry), { selected });
  page.name.value = selected;
  page.name.select();
}

function sectionList(section) {
  const create = attempt(() => add(section, `new_${section.replace(/s$/, "")}`, starter(section)));
  const names = files.namesIn(file, section).sort();
  return element(
    "section",
    { ariaLabel: section },
    row(element("h2", {}, section), button("New", create)),
    ...names.map((name) => Object.assign(link(name), { ariaCurrent: name === state.selected })),
  );
}

function showEntry() {
  const name = state.selected;
  const section = files.sectionOf(file, name);
  // The schema lists the parts first, and a designer starts from what is made of them.
  page.entries.replaceChildren(...files.sections.toReversed().map(sectionList));
  page.entries.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  page.inspector.hidden = !section;
  page.filter.value = "";
  page.form.replaceChildren();
  preview.select(section, name);
  if (!section) return;
  const entry = {
    get: () => file[section][name],
    set: attempt((value) => edit((data) => files.add(data, section, name, value))),
  };
  page.form.append(
    ...makeForm(entry, files.entrySchema(section), {
      unit: unitOf(file, state),
      names: (from) => files.namesIn(file, from).sort(),
      filter: () => page.filter.value.toLowerCase(),
      select,
    }),
  );
  page.inspector.scrollTop = 0;
}

function showValues() {
  page.title.textContent = state.fileName + (state.unsaved ? " (unsaved)" : "");
  page.undo.disabled = history.length === 0;
  page.unit.value = unitOf(file, state);
  page.stated.checked = "units_per_metre" in file;
  page.view.value = state.view;
  if (page.name.value !== state.selected) page.name.value = state.selected;
  const users = state.selected === null ? [] : files.usersOf(file, state.selected);
  page.users.replaceChildren(users.length ? "Used by" : "", ...users.map(link));
  refresh(page.form);
}

page.presets.onclick = attempt(openPresets);
page.open.onclick = () => page.picker.click();
page.picker.onchange = attempt(async () => {
  const [picked] = page.picker.files;
  const bytes = await picked.arrayBuffer();
  page.picker.value = "";
  // The decoder drops a byte order mark, and refuses what is not UTF-8.
  open(new TextDecoder("utf-8", { fatal: true }).decode(bytes), picked.name);
});
page.save.onclick = attempt(() => {
  download(state);
  update({ unsaved: false });
});
page.undo.onclick = attempt(() => {
  const { text, selected } = history.pop();
  update({ text, selected, unsaved: true });
});

page.unit.onchange = attempt(() => {
  const unit = toNumber(page.unit.value);
  if (!(unit > 0)) throw new Error("Units per metre must be a number above 0.");
  if (page.stated.checked) edit((data) => (data.units_per_metre = unit));
  else update({ unit });
});
page.stated.onchange = attempt(() => {
  const unit = unitOf(file, state);
  edit(
    (data) => (page.stated.checked ? (data.units_per_metre = unit) : delete data.units_per_metre),
    { unit },
  );
});

page.name.onchange = attempt(() => {
  const selected = page.name.value;
  if (selected !== state.selected)
    edit((data) => files.rename(data, state.selected, selected), { selected });
});
page.copy.onclick = attempt(() => {
  const section = files.sectionOf(file, state.selected);
  add(section, state.selected, file[section][state.selected]);
});
page.delete.onclick = attempt(() => edit((data) => files.remove(data, state.selected)));
page.filter.oninput = () => refresh(page.form);

page.view.onchange = attempt(() => update({ view: page.view.value }));
page.clear.onclick = () => preview.clear();
page.message.onclick = () => (page.message.textContent = "");
page.picture.onpointerdown = (down) => {
  page.picture.setPointerCapture(down.pointerId);
  page.picture.onpointerup = attempt((up) =>
    preview.aim([down.offsetX, down.offsetY], [up.offsetX, up.offsetY]),
  );
};
page.picture.addEventListener("wheel", (event) => preview.zoom(Math.exp(event.deltaY / 1000)), {
  passive: true,
});

// Tabs share the stored work, so each follows the others and none overwrites newer work.
window.onstorage = attempt(({ key, newValue }) => {
  if (key !== STORAGE_KEY || !newValue) return;
  show(JSON.parse(newValue));
  history.length = 0;
});

await attempt(() => {
  show({ text: presets, fileName: "presets.json", selected: "explosion" });
  const stored = JSON.parse(localStorage.getItem(STORAGE_KEY));
  try {
    show(stored);
  } catch (error) {
    // The next edit would overwrite it.
    download(stored);
    throw new Error(`Your last work did not open, and has been downloaded: ${error.message}`);
  }
})();

let lastFrame = performance.now();
requestAnimationFrame(function frame(time) {
  requestAnimationFrame(frame);
  // A hidden tab gets no frames, and must not make up for them.
  const seconds = Math.min(Math.max(time - lastFrame, 0) / 1000, 0.1);
  lastFrame = time;
  const options = { crowd: page.crowd.checked, repeat: page.repeat.checked };
  try {
    if (!page.pause.checked) preview.step(seconds * page.speed.value, options);
    preview.draw();
  } catch (error) {
    // A good file can still ask for more than the memory holds.
    page.message.textContent = error.message;
    preview.clear();
  }
});
