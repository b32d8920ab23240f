// One line for each figure, under its name in the attribute `figure`.

export { answers } from "./answers.js";
export { arm } from "./arm.js";
export { clusters } from "./clusters.js";
export { components } from "./components.js";
export { corner } from "./corner.js";
export { density } from "./density.js";
export { faults } from "./faults.js";
export { fork } from "./fork.js";
export { gradient } from "./gradient.js";
export { joint } from "./joint.js";
export { network } from "./network.js";
export { pen } from "./pen.js";
export { race } from "./race.js";
export { responsibility } from "./responsibility.js";
export { seeds } from "./seeds.js";
export { sketch } from "./sketch.js";
