// Makes elements, and keeps them up to date.

/** Strings among the children become text nodes, so nothing from a file is read as HTML. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const row = (...children) => element("div", { className: "row" }, ...children);

export const button = (text, onclick, properties = {}) =>
  element("button", { onclick, ...properties }, text);

/** Calls each element's `show`. The elements stay, so a drag or the focus outlives an edit. */
export function refresh(node) {
  node.show?.(node);
  for (const child of node.children) refresh(child);
}

/** An element with `count()` children, each made by `make(index)`. */
export function repeated(count, make) {
  return element("div", {
    className: "list",
    show(node) {
      if (node.children.length === count()) return;
      node.replaceChildren(...Array.from({ length: count() }, (_, index) => make(index)));
    },
  });
}
