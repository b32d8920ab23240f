// A program as a user would write it. It has to compile under `strict`, and to run.

import {
  type Data,
  example,
  fit,
  init,
  type MixtureDensityElement,
  Model,
  readTable,
  Trainer,
} from "mixture-density";

await init();
const data: Data = example("inverse-sinusoid", { seed: 1 });
const model: Model = await fit(data, { epochs: 200, seed: 1, onProgress: ({ loss }) => loss.toFixed() });
const copy = Model.fromJSON(model.toJSON());
new Trainer(readTable("a,b\n1,2\n3,5").select({ x: ["a"], t: ["b"] }), model.options).dispose();
console.log(copy.predict(0.5).modes().length);

export function watch(
  element: MixtureDensityElement | null = document.querySelector("mixture-density"),
): void {
  element?.addEventListener("done", ({ detail }) => detail.predict(0.5).weights.map(Math.abs));
  // @ts-expect-error A misspelt option does not compile.
  void fit(data, { component: 3 });
}
