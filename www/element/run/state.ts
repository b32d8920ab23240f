// The two parts of an element's state: where it is in its life, and what it has on the stage.

import type { Kept } from "../../engine/kept.js";
import type { Notice } from "../../engine/types.js";
import type { Model } from "../../library/model.js";
import type { Settings } from "../settings/settings.js";
import type { Playback } from "./playback.js";

/**
 * Where an element is in its life. Connecting it, or any change to its data or its options, leads to "loading".
 * That ends in "ready" or "failed".
 */
export type Phase = { name: "detached" | "loading" | "ready" } | { name: "failed"; error: Notice };

/** What is on the stage. It lags behind the attributes while other data is being loaded. */
export interface Showing {
  settings: Settings;
  /** There is none where nothing trains. */
  playback?: Playback;
  /** The main run's model. */
  kept?: Kept & { model?: Model };
}
