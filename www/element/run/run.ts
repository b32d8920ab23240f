// What a figure shows: a network in training, a finished model, or the run of the figure that it follows.

import type { Notice, Status } from "../../engine/types.js";
import type { Progress, ResolvedOptions } from "../../engine/wasm.js";
import type { Model } from "../../library/model.js";
import type { Plan, Snapshot } from "../../training/runner.js";
import type { Given } from "./given.js";
import type { PlayMode } from "./intent.js";

/** The main network, then those that it is compared with. */
export type Networks = Snapshot["runs"];

export interface Run {
  /** What the picture is drawn from: our networks, or an author's own model. */
  readonly networks: Networks;
  /** What trains them again, if they are trained here. */
  readonly plan?: Plan;
  readonly given?: Given;
  readonly model: Model | null;
  readonly options?: ResolvedOptions;
  /** Those that this figure is to show. */
  readonly notices: Notice[];

  /** The figure's status, once it has loaded. */
  readonly status: Status;
  readonly step?: number;
  readonly progress?: Progress;
  /** Whether Play has to start it over. */
  readonly hasEnded?: boolean;

  /** The networks as they are to be printed, or as they are again afterwards. */
  toPrint(isPrinting: boolean): Networks;

  // A run leaves out what has no effect on it.
  setMode?(mode: PlayMode): void;
  setPlaying?(isPlaying: boolean): void;
  seek?(step: number): void;
  stop?(): void;
}
