// A definitions file as plain data. The editor changes this, and not a world's definitions, so
// what it saves keeps the units, the order and the values that it opened.

const response = await fetch("definitions.schema.json");
const schema = await response.json();

export const sections = Object.keys(schema.properties).filter(
  (key) => schema.properties[key].type === "object",
);

/** The schema of a section's entries. That of an effect is a list. */
export const entrySchema = (section) => schema.properties[section].additionalProperties;

const isObject = (value) => value !== null && typeof value === "object" && !Array.isArray(value);

/** An object with no prototype, in which "__proto__" is a key like any other. */
export const table = (entries = []) =>
  Object.assign(Object.create(null), Object.fromEntries(entries));

/** Reads a text that the library has accepted. */
export function parse(text) {
  const stringOrComment = /("(?:[^"\\]|\\.)*")|\/\/[^\r\n]*|\/\*[^]*?\*\//g;
  const json = text.replace(stringOrComment, (_, string) => string ?? " ");
  return JSON.parse(json, (_, value) => (isObject(value) ? table(Object.entries(value)) : value));
}

/** Writes each field on a line of its own. */
export function write(value, indent = "") {
  if (Object.is(value, -0)) return "-0.0";
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const inner = `${indent}  `;
  const lines = (items) =>
    items.length ? `\n${inner}${items.join(`,\n${inner}`)}\n${indent}` : "";
  if (Array.isArray(value)) {
    const items = value.map((item) => write(item, inner));
    return `[${value.some(isObject) ? lines(items) : items.join(", ")}]`;
  }
  const pair = ([key, item]) => `${JSON.stringify(key)}: ${write(item, inner)}`;
  return `{${lines(Object.entries(value).map(pair))}}`;
}

export const namesIn = (file, section) => Object.keys(file[section] ?? {});

export const allNames = (file) => sections.flatMap((section) => namesIn(file, section));

export const sectionOf = (file, name) => sections.find((section) => file[section]?.[name]);

/** Each field that names `name`, as `holder[key]` within the entry `user`. */
export function references(file, name) {
  const found = [];
  for (const section of sections) {
    const { properties } = entrySchema(section).items ?? entrySchema(section);
    for (const user of namesIn(file, section)) {
      for (const holder of [file[section][user]].flat()) {
        for (const [key, value] of Object.entries(holder)) {
          if (value === name && properties[key]["x-form"] === "id")
            found.push({ user, holder, key });
        }
      }
    }
  }
  return found;
}

export const usersOf = (file, name) => [...new Set(references(file, name).map(({ user }) => user))];

/** `stem`, with a number if that name is taken. */
export function freeName(file, stem) {
  let name = stem;
  for (let number = 2; sectionOf(file, name); number++) name = `${stem}_${number}`;
  return name;
}

export function add(file, section, name, entry) {
  (file[section] ??= table())[name] = entry;
}

export function rename(file, from, to) {
  if (sectionOf(file, to)) throw new Error(`There is already an entry called "${to}".`);
  const renamed = (name) => (name === from ? to : name);
  for (const { holder, key } of references(file, from)) holder[key] = to;
  const section = sectionOf(file, from);
  file[section] = table(Object.entries(file[section]).map(([key, entry]) => [renamed(key), entry]));
  if (file.order) file.order = file.order.map(renamed);
}

export function remove(file, name) {
  const users = usersOf(file, name).filter((user) => user !== name);
  if (users.length) throw new Error(`"${name}" is still used by ${users.join(", ")}.`);
  delete file[sectionOf(file, name)][name];
  if (file.order) file.order = file.order.filter((other) => other !== name);
}
