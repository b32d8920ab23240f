// The words that the pages share.

export const site = {
  switches: "Pages, language and theme",
  dark: "Dark",
  light: "Light",
  lab: "Lab",
  copy: "Copy",
  copied: "Copied",
  selected: "Selected: now copy it",
  slides: { present: "Slides", back: "Back", next: "Next", leave: "Leave the slides" },
  handout: {
    print: "Handout",
    progress: "Finishing figure {number} of {count} for the handout",
    cancel: "Cancel",
    answers: "Answers",
  },
  linked: {
    caption: "This figure comes from the link that you followed.",
    back: "Show the lesson's own figure",
  },
  playground: {
    swap: "Swap x and t",
    draw: "Draw instead",
    race: "Race the methods",
    formula:
      "Formula. Use the usual functions, with uniform(low, high), normal(mean, sd) or choice(a, b, …). Or paste the cell that makes your data in NumPy, PyTorch or R.",
  },
  numpy: "NumPy cell",
  roles: { x: "Input x", t: "Target t" },
  earlier: "Your formulas",
  stale: "The figure shows the last formula that could be read.",
  cannotRace: "The race needs one input and one target.",
  skipped: "Lines with no bearing on the points: {lines}",
  badLink: "This link cannot be used: {reason}. Showing the defaults.",
  mayBeCutShort:
    "This link seems to be cut short, so the figure may not be the one that was shared. A whole link ends in v=1.",
  ignored: "This address cannot set “{name}” as it is written, so that has no effect.",
  linkFaults: {
    tooLong: "it is longer than 2,000 characters",
    cutShort: "it is cut short or mangled",
    newer: "it comes from a newer release",
    unknown: "there is no setting “{name}”",
  },
};
