// A follower trains nothing: it shows its leader's data, run and slices.

import type { Status } from "../../engine/types.js";
import { type Attributes, SHARED } from "../settings/attributes.js";
import type { PlayMode } from "./intent.js";
import type { Networks, Run } from "./run.js";

/** A follower's attributes, with the leader's in place of the shared ones. One set of controls serves them both. */
export function following(own: Attributes, leader: Attributes): Attributes {
  const entries = [
    ...Object.entries(own).filter(([name]) => !SHARED.includes(name)),
    ...Object.entries(leader).filter(([name]) => SHARED.includes(name)),
  ];
  return { controls: "none", "leader-range": leader["x-range"], ...Object.fromEntries(entries) };
}

interface Leader {
  readonly run: Run;
  readonly status: Status;
  readonly step: number;
  setMode(mode: PlayMode): void;
  seek(step: number): void;
}

export class FollowingRun implements Run {
  /** The leader shows them, once for both. */
  readonly notices = [];

  constructor(readonly leader: Leader) {}

  get networks() {
    return this.leader.run.networks;
  }

  get plan() {
    return this.leader.run.plan;
  }

  get given() {
    return this.leader.run.given;
  }

  get model() {
    return this.leader.run.model;
  }

  get options() {
    return this.leader.run.options;
  }

  get status() {
    return this.leader.status;
  }

  get step() {
    return this.leader.step;
  }

  get progress() {
    return this.leader.run.progress;
  }

  toPrint(isPrinting: boolean): Networks {
    return this.leader.run.toPrint(isPrinting);
  }

  setMode(mode: PlayMode): void {
    this.leader.setMode(mode);
  }

  seek(step: number): void {
    this.leader.seek(step);
  }
}
