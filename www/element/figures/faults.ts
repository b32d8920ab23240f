import { type Attributes, without } from "../settings/attributes.js";
import { density } from "./density.js";
import type { Figure } from "./figure.js";

/** The settings that cause each fault, and the change that cures it. */
const FAULTS = {
  collapse: {
    cause: { points: "30", jitter: "0", epochs: "8000", "learning-rate": "0.02" },
    cure: { jitter: "0.15 0.1" },
  },
  dead: {
    cause: { "learning-rate": "0.17", epochs: "200" },
    cure: { "learning-rate": "0.02" },
  },
  overfit: {
    cause: { points: "20", jitter: "0", epochs: "300", "learning-rate": "0.02" },
    cure: { jitter: "0.3 0.2" },
  },
};
const NAMES = Object.keys(FAULTS) as (keyof typeof FAULTS)[];

/** What a fault decides. Embed code spells these out, and they would overrule the next one. */
const OWN = without(["points", "jitter", "epochs", "learning-rate", "batch-size"]);

const chosen = ({ fault }: Attributes) => NAMES.find((name) => name === fault);

/** The main plot, with three ways to break the fit. */
export const faults: Figure<"density"> = {
  ...density,
  offers: ["layers"],
  omits: ["playback"],
  expects: ["too-few-points"],
  whenHealthy: ({ figures }) => figures.faults.healthy,

  preset(given) {
    const name = chosen(given);
    const { cause = {}, cure = {} } = name ? FAULTS[name] : {};
    const look = { mixing: "band", slices: "0.5", panels: "slices loss", pace: "instant" };
    return { fault: "none", ...look, ...cause, ...(given.cured === undefined ? {} : cure) };
  },

  buttons({ text }, { figures: { faults: words } }) {
    const name = chosen(text);
    const causes = NAMES.map((fault) => ({
      label: words.causes[fault],
      sets: { ...OWN, fault, cured: undefined },
      isPressed: fault === name,
    }));
    const label = name ? words.cures[name] : words.cure;
    const isDisabled = !name || text.cured !== undefined;
    return [...causes, { label, sets: { ...OWN, cured: "" }, isPrimary: true, isDisabled }];
  },
};
