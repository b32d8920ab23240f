// The element's words in English, whose shape every other language has to match.

import type { Messages } from "../messages.js";

export const en = {
  tag: "en",
  name: "English",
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
  },
  examples: {
    "inverse-sinusoid": "Inverse sinusoid",
    "forward-sinusoid": "Forward sinusoid",
    "gaussian-sinusoid": "Gaussian noise",
    "three-clusters": "Three clusters",
    "robot-arm": "Robot arm",
    fork: "Fork",
  },
  play: "Play",
  pause: "Pause",
  step: "Step",
  reset: "Reset",
  timeline: "Timeline",
  stepCount: "step {step}",
  components: "Components",
  newSeed: "New seed",
  more: "More",
  data: "Data",
  example: "Example",
  points: "Points",
  noise: "Noise",
  network: "Network",
  depth: "Layers",
  units: "Units",
  minSigma: "Floor of σ",
  training: "Training",
  optimizer: "Optimiser",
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
  tooBigToLink: "This drawing is too long for a link. The embed code carries it.",
  loading: "Loading {src}…",
  plotX: "Plot against",
  plotT: "Target",
  sliceHandle: "Slice {number}",
  handles: {
    point: "The point. Arrow keys move it",
    turn: "Turn the plot",
    pen: "Pen. Arrow keys move it, and Enter draws",
    path: "Pen. Arrow keys move it, Enter starts a path, and Space draws on",
  },
  describeRun: "Step {step} of {total}, training loss {loss}.",
  describeHeldOut: "Step {step} of {total}, held-out loss {loss}.",
  figures: {
    density: {
      labels: {
        layers: {
          mixing: "mixing coefficient α",
          mean: "mean",
          median: "median",
          upperQuantile: "95%",
          mode: "mode",
          leastSquares: "least squares",
        },
        loss: {
          title: "Loss",
          training: "training",
          heldOut: "held-out",
          best: "best possible",
          firstStep: "step 1",
        },
        truth: "true",
        calibration: "Interval coverage",
      },
      about: "A plot of {tName} against {xName}, with the model's prediction.",
      shows:
        "Slices stand at {slices}. Peaks in each: {peaks}. At {x} the weights are {alpha} and the means {mu}.",
      answer: "At {xName} = {x}, least squares answers {mu}.",
      truth: "The true density there is {truth}.",
      atSlice: "At {name}{x}",
      onHeldOut: "On {count} held-out points",
      onTraining: "On the points shown, which it may have learnt from,",
      quality:
        "{where} the loss is {loss}, against {gaussian} for a single Gaussian. The 50% interval holds {half} of them, and the 90% interval {most}.",
    },
    faults: {
      causes: { collapse: "Collapse σ", dead: "Kill a component", overfit: "Overfit 20 points" },
      cures: {
        collapse: "Cure: add jitter",
        dead: "Cure: lower the rate",
        overfit: "Cure: add jitter",
      },
      cure: "Cure",
      healthy: "Nothing to report: this fit has no notice.",
    },
    startOver: "Start over",
    gradient: {
      step: "Take a step",
      run: "Let it run",
      knobs: ["Weight α{number}", "Centre μ{number}", "Width σ{number}"],
      about:
        "Gaussians that you set by hand, over the targets at one input. Arrows show the gradient's pull.",
      shows:
        "At {xName} = {x} the weights are {alpha}, the centres {mu} and the widths {sigma}. The loss has slopes {ofAlpha} in ln α, slopes {ofMu} in μ and slopes {ofSigma} in ln σ.",
      losses:
        "Your loss is {loss}, on the points with {xName} from {low} to {high}. A trained network gets {network} on them.",
    },
    fork: {
      names: ["paths", "least squares", "samples", "Hits out of 100"],
      walk: "Walk",
      temperature: "Temperature",
      obstacle: "The obstacle. Arrow keys move it",
      about: "Paths that pass an obstacle, and walkers that imitate them.",
      shows:
        "Of {walkers} walkers that follow least squares, {leastSquares} hit it. Of those that sample at temperature {temperature}, {sampled} do.",
    },
    joint: {
      names: ["isotropic", "diagonal", "full", "Input", "loss"],
      about: "The joint density of two targets, with isotropic, diagonal and full covariance.",
      outside: "There is no data near this input, so all three densities are guesses.",
      heldOut: "Their held-out losses are {losses}.",
      shows: "At ({x}) their heaviest components have correlations {correlations}.",
    },
    seeds: {
      beyond: "no data",
      about: "Fits from different seeds, within the data and beyond it.",
      shows: "At {xName} = {x} their means run from {low} to {high}, and the widest σ is {sigma}.",
    },
    sketch: { drawHere: "Draw here", undo: "Undo", clear: "Clear" },
    network: {
      about: "The network, beside its weights, widths and means against {xName}.",
      shows:
        "It has {outputs} outputs. At {x} the weights are {alpha}, the widths {sigma} and the means {mu}.",
    },
    responsibility: {
      labels: { responsibility: "Responsibility" },
      about: "The points, coloured by the component that explains each best.",
      shows: "At ({x}, {t}) the responsibilities are {gamma}, and the loss is {loss}.",
    },
    answers: {
      labels: {
        mean: "mean ± s",
        heaviest: "heaviest centre",
        tallest: "tallest centre",
        mode: "mode",
        samples: "samples",
        miss: "RMS miss in x",
      },
      about: "Five ways to choose one answer.",
      shows: "The mean, heaviest centre, tallest centre, mode and samples miss by {misses}.",
    },
    components: {
      labels: { loss: "loss" },
      about: "Fits with 1 to 6 components.",
      shows:
        "Their held-out losses are {losses}, and their slices have {peaks} peaks. With three, the weights are {alpha} and the heights {heights}.",
      uniformNoise: "Uniform noise",
    },
    arm: {
      labels: { angles: "Joint angles", leastSquares: "least squares" },
      about: "A two-link arm that reaches for a target.",
      shows: "At ({target}) the mixture offers poses with weights {alpha}.",
      misses: "Least squares misses the target by {leastSquares}. The mixture's answers miss by {mixture}.",
      outOfReach:
        "This target is out of the arm's reach, so every answer is wrong. The network has never seen it, and answers all the same.",
    },
    clusters: {
      labels: { data: "data", samples: "samples" },
      about: "The data and the model's samples in three dimensions.",
      shows: "{near} of the samples lie near a cluster's centre.",
    },
  },
  /** Puts a phrase of an error into this language. */
  translate: (phrase: string) => phrase,
  /** Notices and errors. The library's own messages are the English. */
  messages: undefined as Messages | undefined,
};

export type Locale = typeof en;
