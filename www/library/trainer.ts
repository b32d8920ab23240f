import { failure, plainOptions, wholeNumber } from "../engine/errors.js";
import { ready } from "../engine/load.js";
import { flatten, toPoints } from "../engine/packed.js";
import { guarded } from "../engine/traps.js";
import type { Data } from "../engine/types.js";
import { type Kept, OpenTrainer, type Options, type Progress } from "../engine/wasm.js";
import { Model } from "./model.js";

/** Trains one network step by step, on the calling thread. The options alone decide the result. */
export class Trainer {
  #run: OpenTrainer | undefined;
  /** A finished run is only its result, and takes no memory in wasm. */
  #result: { progress: Progress; model: Kept } | undefined;

  constructor(data: Data, options: Options = {}) {
    ready();
    const plain = plainOptions(options);
    this.#run = guarded(() => OpenTrainer.watched(toPoints(flatten(data)), plain));
  }

  /** Makes up to `count` updates, each on one batch. `Infinity` trains to the end. */
  step(count = 1): Progress {
    if (count !== Infinity) wholeNumber("count", count);
    if (this.#result) return { ...this.#result.progress };
    const progress = guarded(() => this.#running().step(count));
    if (progress.done) {
      const model = this.#present();
      this.dispose();
      this.#result = { progress: { ...progress }, model };
    }
    return progress;
  }

  /** The model as it is now. Once the run is done, it has the weights that were kept. */
  model(): Model {
    return Model.of(this.#result?.model ?? this.#present());
  }

  /** Gives the trainer's memory back at once. Its models stay usable. */
  dispose(): void {
    this.#run?.free();
    this.#run = this.#result = undefined;
  }

  #present(): Kept {
    return guarded(() => this.#running().model());
  }

  #running(): OpenTrainer {
    if (!this.#run) throw failure({ code: "disposed" });
    return this.#run;
  }
}
