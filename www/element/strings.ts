// Everything that the element says, in English. Notices and errors arrive in English from the library.

import type { Notice } from "../engine/types.js";
import { format } from "./dom.js";

export const ENGLISH = {
  /** The labels that Rust draws. */
  words: {
    mixing: "mixing coefficient α",
    truth: "true",
    loss: "Loss",
    lossNote: "loss",
    training: "training",
    heldOut: "held-out",
    best: "best possible",
    firstStep: "step 1",
    mean: "mean",
    median: "median",
    upperQuantile: "95%",
    mode: "mode",
    leastSquares: "least squares",
    meanAndSpread: "mean ± s",
    heaviest: "heaviest centre",
    tallest: "tallest centre",
    samples: "samples",
    data: "data",
    miss: "RMS miss in x",
    responsibility: "Responsibility",
    angles: "Joint angles",
    calibration: "Interval coverage",
    drawHere: "Draw here",
  },
  layers: {
    points: "Points",
    density: "Density",
    mixing: "Mixing α",
    slices: "Slices",
    means: "Means μ ± σ",
    truth: "True density",
    mean: "Mean",
    mode: "Mode",
    quantiles: "Quantiles",
    samples: "Samples",
    "least-squares": "Least squares",
  } as Record<string, string>,
  examples: {
    "inverse-sinusoid": "Inverse sinusoid",
    "forward-sinusoid": "Forward sinusoid",
    "gaussian-sinusoid": "Gaussian noise",
    "three-clusters": "Three clusters",
    "robot-arm": "Robot arm",
  } as Record<string, string>,
  faults: { collapse: "Collapse σ", dead: "Kill a component", overfit: "Overfit 20 points" } as Record<
    string,
    string
  >,
  cures: {
    collapse: "Cure: add jitter",
    dead: "Cure: lower the rate",
    overfit: "Cure: add jitter",
  } as Record<string, string>,
  cure: "Cure",
  healthy: "Nothing to report: this fit has no notice.",
  play: "Play",
  pause: "Pause",
  step: "Step",
  reset: "Reset",
  timeline: "Timeline",
  stepCount: "step {step}",
  components: "Components",
  newSeed: "New seed",
  more: "More",
  uniformNoise: "Uniform noise",
  undo: "Undo",
  clear: "Clear",
  data: "Data",
  example: "Example",
  points: "Points",
  noise: "Noise",
  network: "Network",
  depth: "Layers",
  units: "Units",
  minSigma: "Floor of σ",
  training: "Training",
  learningRate: "Learning rate",
  batchSize: "Batch size",
  epochs: "Epochs",
  regularisation: "Regularisation",
  jitter: "Jitter",
  weightDecay: "Weight decay",
  picture: "Picture",
  band: "α above the plot",
  share: "Share",
  link: "Link",
  embed: "Embed code",
  copied: "Copied.",
  selectToCopy: "Select the text to copy it.",
  linkLacksData: "A link does not carry your data. The embed code does.",
  tooBigToEmbed: "This data is too large to go inline. Host the file, and name it in src.",
  plotX: "Plot against",
  plotT: "Target",
  sliceHandle: "Slice {number}",
  pointHandle: "The point. Arrow keys move it",
  turnHandle: "Turn the plot",
  penHandle: "Pen. Arrow keys move it, and Enter draws",
  atSlice: "At {name}{x}",
  onHeldOut: "On {count} held-out points",
  onTraining: "On the training points",
  quality:
    "{where} the loss is {loss}, against {gaussian} for a single Gaussian. The 50% interval holds {half} of them, and the 90% interval {most}.",
  armMisses: "Least squares misses the target by {leastSquares}. The mixture's answers miss by {mixture}.",
  describeRun: "Step {step} of {total}, training loss {heldOut}.",
  describeHeldOut: "Step {step} of {total}, held-out loss {heldOut}.",
  describeAnswer: "At {xName} = {x}, least squares answers {mu}.",
  describeTruth: "The true density there is {truth}.",
  /** For each figure: what it is, and what it shows once there is a model. */
  describe: {
    density: [
      "A plot of {tName} against {xName}, with the model's prediction.",
      "Slices stand at {slices}. Peaks in each: {peaks}. At {x} the weights are {alpha} and the means {mu}.",
    ],
    network: [
      "The network, beside its weights, widths and means against {xName}.",
      "It has {outputs} outputs. At {x} the weights are {alpha}, the widths {sigma} and the means {mu}.",
    ],
    responsibility: [
      "The points, coloured by the component that explains each best.",
      "At ({x}, {t}) the responsibilities are {gamma}, and the loss is {loss}.",
    ],
    answers: [
      "Five ways to choose one answer.",
      "The mean, heaviest centre, tallest centre, mode and samples miss by {miss}.",
    ],
    components: [
      "Fits with 1 to 6 components.",
      "Their held-out losses are {losses}, and their slices have {peaks} peaks. With three, the weights are {alpha} and the heights {heights}.",
    ],
    arm: [
      "A two-link arm that reaches for a target.",
      "At ({target}) the mixture offers poses with weights {alpha}.",
    ],
    clusters: [
      "The data and the model's samples in three dimensions.",
      "{near} of the samples lie near a cluster's centre.",
    ],
  },
  /** Translations of notices and errors, by their code. */
  notices: {} as Record<string, string>,
};

export type Strings = typeof ENGLISH;

export function translate(notice: Notice, notices: Strings["notices"]): string {
  const template = notices[notice.code];
  return template ? format(template, notice) : notice.message;
}
