import assert from "node:assert/strict";
import { test } from "node:test";
import { init, simulate } from "../../dist/library.mjs";
import { READ, REFUSED, textOf } from "../support/cells.mjs";

await init();

for (const [name, x, t, asks] of READ)
  test(`the cell ${name} ${asks ? "asks which variables are meant" : "is read unchanged"}`, () => {
    const meant = simulate(textOf(name), { x: [x], t: [t], seed: 1 });
    if (asks) assert.throws(() => simulate(textOf(name)), { code: "invalid-formula" });
    else assert.deepEqual(simulate(textOf(name), { seed: 1 }), meant);
  });

for (const [name, place] of REFUSED)
  test(`the cell ${name} is refused at ${place}`, () => {
    const isThere = ({ line, column }) =>
      textOf(name)
        .split("\n")
        [line - 1].slice(column - 1)
        .startsWith(place);
    assert.throws(() => simulate(textOf(name)), isThere);
  });
