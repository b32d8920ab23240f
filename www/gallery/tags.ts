// The gallery's tags, in groups. Each key is an anchor that the docs link to.

/** The figure with this name, and any other attributes on lines of their own. */
const figure = (name: string, ...others: string[]) =>
  `<mixture-density ${[`figure="${name}"`, ...others].join("\n  ")}>\n</mixture-density>`;

export const TAGS = {
  own: {
    density: "<mixture-density></mixture-density>",
    table: `<mixture-density src="traffic.csv"
  x="flow" t="speed">
</mixture-density>`,
    formula: `<mixture-density formula="
  t = uniform(-1, 1)
  x = t^2 + normal(0, 0.05)
"></mixture-density>`,
    sketch: figure("sketch"),
    note: `<mixture-density panels="none"
  show="points density">
  <span slot="note"
    data-x="0.3" data-t="0.35">
    The gap
  </span>
</mixture-density>`,
    link: `<mixture-density id="fit" panels="none">
</mixture-density>
<p>
  <mixture-density-link
    for="fit" highlight="2"
  >The middle curve</mixture-density-link>
  fades
  <mixture-density-link
    for="fit" slices="0.3"
  >at x = 0.3</mixture-density-link>.
</p>`,
    follows: `<mixture-density id="main" panels="none">
</mixture-density>
<p>The loss falls as it trains.</p>
<mixture-density follows="main"
  show="none" panels="loss">
</mixture-density>`,
  },
  ideas: {
    throw: figure("throw"),
    swap: figure("swap"),
    "by-hand": figure("by-hand"),
    network: figure("network"),
    responsibility: figure("responsibility"),
    gradient: figure("gradient"),
    unzip: figure("unzip"),
    sample: figure("sample"),
    answers: figure("answers"),
    components: figure("components"),
  },
  dimensions: {
    arm: figure("arm"),
    clusters: figure("clusters"),
    joint: figure("joint"),
    corner: figure("corner", 'example="two-moons"'),
    fork: figure("fork"),
    pen: figure("pen"),
  },
  limits: {
    race: figure("race"),
    faults: figure("faults"),
    seeds: figure("seeds"),
  },
};

export type Group = keyof typeof TAGS;
export type Entry = { [G in Group]: keyof (typeof TAGS)[G] }[Group];
