// A function for each phrase of the crate's catalogue, as in `phrase.one_of(choices)`.

export * from "./generated/phrase.js";
