import type { Settings } from "../settings/settings.js";
import { answers } from "./answers.js";
import { arm } from "./arm.js";
import { clusters } from "./clusters.js";
import { components } from "./components.js";
import { corner } from "./corner.js";
import { density } from "./density.js";
import { faults } from "./faults.js";
import type { AnyFigure } from "./figure.js";
import { fork } from "./fork.js";
import { byHand, gradient } from "./gradient.js";
import { joint } from "./joint.js";
import { network } from "./network.js";
import { pen } from "./pen.js";
import { race } from "./race.js";
import { responsibility } from "./responsibility.js";
import { sample } from "./sample.js";
import { seeds } from "./seeds.js";
import { sketch } from "./sketch.js";
import { swap } from "./swap.js";
import { ballThrow } from "./throw.js";
import { unzip } from "./unzip.js";

/** Each figure under its name in the attribute `figure`, in the order in which they are listed. */
export const FIGURES: Record<string, AnyFigure> = {
  density,
  throw: ballThrow,
  swap,
  "by-hand": byHand,
  network,
  responsibility,
  gradient,
  unzip,
  sample,
  answers,
  components,
  arm,
  joint,
  corner,
  clusters,
  fork,
  pen,
  faults,
  seeds,
  race,
  sketch,
};

export const figureOf = ({ figure }: Settings): AnyFigure => FIGURES[figure] as AnyFigure;
