// The gallery's words.

export const gallery = {
  groups: {
    own: "Your data and your text",
    ideas: "How the network works",
    dimensions: "More inputs and targets",
    limits: "Rivals and limits",
  },
  entries: {
    density: {
      title: "The main figure",
      caption:
        "The network learns t from x = t + 0.3 sin 2πt plus noise. The plot shows its density, its mixing coefficients, and slices at x = 0.2, 0.5 and 0.8.",
    },
    table: {
      title: "Your own table",
      caption:
        "Name a CSV file, its input and its target. In this simulated traffic, one flow of cars can go with two speeds.",
    },
    formula: {
      title: "Your own formula",
      caption:
        "Write how x follows from t, or paste a cell of NumPy, PyTorch or R. The network learns the way back, and the slices compare it with a simulated truth.",
    },
    sketch: { title: "A sketch", caption: "The reader draws the data, and the network fits the drawing." },
    note: {
      title: "A note on the plot",
      caption: "Choose the layers to show, and pin your own words to a point.",
    },
    link: {
      title: "A phrase that points",
      caption:
        "Point at the first phrase under the figure to single out a component. Press the second to move the slice.",
    },
    follows: {
      title: "A panel of its own",
      caption:
        "A figure that follows another shows the same run, so your text can stand between the plot and its loss.",
    },
    throw: {
      title: "The throw",
      caption: "Two angles send a ball to the same target, and their average misses it.",
    },
    swap: {
      title: "Swapping the axes",
      caption: "Least squares fits the curve one way round. Swap x and t, and it runs through empty space.",
    },
    "by-hand": {
      title: "A mixture by hand",
      caption: "Drag the Gaussians until they match the histogram of one slice.",
    },
    network: {
      title: "The network",
      caption: "An input passes through the hidden units, and comes out as the α, μ and σ of a mixture.",
    },
    responsibility: {
      title: "Responsibility",
      caption: "Drag one point to see its loss, and each component's share of it.",
    },
    gradient: { title: "The gradient", caption: "Arrows show how the points pull on each Gaussian." },
    unzip: {
      title: "The unzip",
      caption: "With a wide σ, two Gaussians lie on the least-squares curve. They part as σ falls.",
    },
    sample: {
      title: "Sampling",
      caption: "Draw from one slice, and compare the draws with its mean and its mode.",
    },
    answers: {
      title: "Choosing one answer",
      caption: "Five ways to turn a mixture into one number, and how far each one misses.",
    },
    components: {
      title: "How many components?",
      caption: "Six networks train side by side, with one to six components.",
    },
    arm: {
      title: "The robot arm",
      caption:
        "Drag the target. The mixture finds both poses that reach it, and least squares finds neither.",
    },
    clusters: {
      title: "Clusters in three dimensions",
      caption: "With two inputs and one target, the data stands beside the network's samples.",
    },
    joint: {
      title: "Two targets at once",
      caption: "The same data is fitted with isotropic, diagonal and full covariance.",
    },
    corner: {
      title: "The corner plot",
      caption: "For two to six targets, it shows each marginal and the contours of each pair.",
    },
    fork: {
      title: "The fork in the path",
      caption:
        "Walkers imitate paths that pass an obstacle on either side. Those that follow the average walk into it.",
    },
    pen: {
      title: "The pen",
      caption: "The network learns one line of handwriting, and goes on in the same hand.",
    },
    race: {
      title: "The race",
      caption: "The mixture trains beside bins, quantiles and flow matching, on the same data.",
    },
    faults: {
      title: "Three faults",
      caption: "Break the fit in three ways, and switch on the cure for each.",
    },
    seeds: {
      title: "Beyond the data",
      caption: "Five networks with different seeds agree where there is data, and disagree beyond it.",
    },
  },
};
