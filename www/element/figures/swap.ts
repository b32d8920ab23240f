import { format, significant } from "../../common/format.js";
import { clamp, type Figure } from "./figure.js";

/** How long the plot takes to turn over, in seconds. */
const DURATION = 1.4;
const HALF_TURN = 180;

export const swap: Figure<"swap"> = {
  draws: "swap",
  request: ({ methods, figures }, { turn, loss }) => ({
    curve: loss === "likelihood" ? figures.sample.labels.mean : methods.leastSquares,
    turn,
  }),
  preset: () => ({ loss: "squared-error" }),
  heights(width) {
    const height = clamp(width - 16, 260, 420);
    return { wide: height, narrow: [height, 0] };
  },

  // The data changes only once the plot has turned right over, and the two pictures are then the same.
  motion: {
    next(_, seconds, { turn, swapped }) {
      if (turn === 0) return undefined;
      if (turn < HALF_TURN) return { turn: `${clamp((HALF_TURN * seconds) / DURATION, 1, HALF_TURN)}` };
      return { turn: undefined, swapped: swapped ? undefined : "" };
    },
  },

  buttons: (_, { figures }, { facts, isMoving }) => [
    {
      label: figures.swap.swap,
      sets: { turn: "1" },
      moves: "start",
      isPrimary: true,
      isDisabled: isMoving && Boolean(facts),
    },
  ],

  describe(facts, { locale, xName, tName }) {
    const { about, shows } = locale.figures.swap;
    return [format(about, { xName, tName }), facts ? format(shows, { error: significant(facts.error) }) : ""];
  },
};
