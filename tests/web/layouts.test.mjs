// The generated layouts and calls, against the compiler and the module.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { STRUCTS } from "../../build/web/package/layouts.js";
import { native } from "../../build/web/package/memory.js";

const root = join(import.meta.dirname, "../..");

test("structs are laid out as the compiler has them", () => {
  const facts = Object.entries(STRUCTS).flatMap(([name, { size, fields }]) => [
    `sizeof(${name}) == ${size}`,
    ...Object.entries(fields).map(([key, { offset }]) => {
      const member = key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
      return `offsetof(${name}, ${member}) == ${offset}`;
    }),
  ]);
  const input = ["#include <hitspark.h>", ...facts.map((fact) => `static_assert(${fact});`)];
  const options = ["-fsyntax-only", "-Icapi/include", "-Icore/include", "-xc++", "-"];
  execFileSync("em++", options, { cwd: root, input: input.join("\n") });
});

test("the module has every function that the binding calls", () => {
  const code = readFileSync(join(root, "bindings/js/hitspark.js"), "utf8");
  const defaults = Object.values(STRUCTS).flatMap((struct) => struct.defaults ?? []);
  for (const name of [...code.match(/\b_hsp_\w+/g), ...defaults]) {
    assert.equal(typeof native[name], "function", name);
  }
});
