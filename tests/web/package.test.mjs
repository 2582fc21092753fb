// Packs and installs the package, then checks the types of the manual's snippets and runs them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";

const root = join(import.meta.dirname, "../..");

test("the manual's snippets work with the installed package", (context) => {
  const cwd = mkdtempSync(join(tmpdir(), "hitspark-"));
  context.after(() => rmSync(cwd, { recursive: true }));
  const run = (program, ...options) => execFileSync(program, options, { cwd, encoding: "utf8" });
  const npm = (...options) => run("npm", "--offline", "--silent", "--cache=cache", ...options);

  writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
  npm("install", "./" + npm("pack", join(root, "build/web/package")).trim());

  const manual = readFileSync(join(root, "docs/web.md"), "utf8");
  const snippets = Array.from(manual.matchAll(/^```js\n(.*?)^```/gms), (match) => match[1]);
  assert.notEqual(snippets.length, 0);
  writeFileSync(join(cwd, "manual.js"), snippets.join("\n"));
  assert.match(run("node", "manual.js"), /target 2 takes 12/);

  // The compiler fails if a line that is marked as wrong is accepted.
  const mistakes = ['world.defineParticles({ blend: "add" });', "world.defineChain({ powr: 1 });"];
  const marked = mistakes.map((line) => `// @ts-expect-error\n${line}`);
  writeFileSync(join(cwd, "typed.ts"), [...snippets, ...marked].join("\n"));
  run("tsc", "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "typed.ts");
});
