import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { test } from "node:test";
import ts from "typescript";

/** Each import from one folder of src to another. Those of types, and those that load later, count too. */
const edges = readdirSync(import.meta.dirname, { recursive: true, encoding: "utf8" })
  .filter((path) => /(?<!\.test)\.tsx?$/.test(path))
  .flatMap((path) =>
    ts
      .preProcessFile(readFileSync(join(import.meta.dirname, path), "utf8"))
      .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
      .map(({ fileName }) => ({ path, from: path.split(sep)[0], to: join(dirname(path), fileName).split(sep)[0] })),
  )
  .filter(({ from, to }) => from !== to);

/** Drops each import that starts or ends a chain, until only those in circles are left. */
function circular(all: typeof edges): typeof edges {
  const left = all.filter(
    ({ from, to }) => all.some((edge) => edge.from === to) && all.some((edge) => edge.to === from),
  );
  return left.length === all.length ? left : circular(left);
}

test("no folder imports another that imports it, however indirectly", () => {
  assert.deepEqual(circular(edges), []);
  assert.notDeepEqual(circular([...edges, { path: "", from: "state", to: "shell" }]), []);
});
