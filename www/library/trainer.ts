import { failure, optionsJson, wholeNumber } from "../engine/errors.js";
import { ready } from "../engine/load.js";
import { flatten, toPoints } from "../engine/packed.js";
import type { Data, Options, Progress } from "../engine/types.js";
import { Run } from "../engine/wasm.js";
import { Model } from "./model.js";

/** Trains one network step by step, on the calling thread. The options alone decide the result. */
export class Trainer {
  #run: Run | undefined;
  /** A finished run is only its result, and takes no memory in wasm. */
  #result: { progress: Progress; file: string } | undefined;

  constructor(data: Data, options: Options = {}) {
    ready();
    const json = optionsJson(options);
    this.#run = Run.plain(toPoints(flatten(data)), json);
  }

  /** Makes up to `count` Adam updates, each on one batch. `Infinity` trains to the end. */
  step(count = 1): Progress {
    if (count !== Infinity) wholeNumber("count", count);
    if (this.#result) return { ...this.#result.progress };
    const run = this.#running();
    const progress: Progress = JSON.parse(run.step(count));
    if (progress.done) {
      const file = run.model();
      this.dispose();
      this.#result = { progress: { ...progress }, file };
    }
    return progress;
  }

  /** The model as it is now. Once the run is done, it has the weights that were kept. */
  model(): Model {
    return Model.fromJSON(this.#result?.file ?? this.#running().model());
  }

  /** Gives the trainer's memory back at once. Its models stay usable. */
  dispose(): void {
    this.#run?.free();
    this.#run = this.#result = undefined;
  }

  #running(): Run {
    if (!this.#run) throw failure("disposed", "This trainer has been disposed of. Make a new one.");
    return this.#run;
  }
}
