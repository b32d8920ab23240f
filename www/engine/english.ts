// The English of the errors that arise on this side of the boundary. The crate words its own, and
// www/locales has the other languages of both.

import type { Refusal } from "./wasm.js";

/** Every error's code and values. */
export type Problem =
  | Refusal
  | { code: "invalid-attribute"; field: string; value: string; expected: string }
  | { code: "unknown-attribute"; field: string; nearest: string }
  | { code: "unused-attribute"; field: string }
  | { code: "unused-noise" }
  | { code: "followed-attribute"; field: string }
  | { code: "unpinned-note" }
  | { code: "no-picture" }
  | { code: "unread-script"; type: string }
  | { code: "predict-failed"; call: string; reason: string }
  | { code: "src-failed"; src: string; reason: string }
  | { code: "no-columns"; columns: string }
  | { code: "wasm-forbidden" }
  | { code: "wasm-unsupported" }
  | { code: "not-initialised" }
  | { code: "disposed" }
  | { code: "out-of-memory" }
  | { code: "internal"; panic?: string };

/** For each code, its sentence from its values. */
export type Sentences<Message extends { code: string }> = {
  [Code in Message["code"]]: (values: Extract<Message, { code: Code }>) => string;
};

export const sentences = {
  "invalid-data": ({ field, value, expected }) => `${field} is ${value}, but it must be ${expected}.`,
  "invalid-argument": ({ field, value, expected }) => `${field} is ${value}, but it must be ${expected}.`,
  "invalid-option": ({ field, value, expected }) =>
    `The option ${field} is ${value}, but it must be ${expected}.`,
  "invalid-attribute": ({ field, value, expected }) =>
    `The attribute ${field} is ${value}, but it must be ${expected}.`,
  "invalid-model": ({ reason }) => `This is not a usable model file: ${reason}.`,
  "unknown-attribute": ({ field, nearest }) =>
    `There is no attribute “${field}”, so it has no effect. Did you mean “${nearest}”?`,
  "unused-attribute": ({ field }) =>
    `The attribute ${field} names a column, but there is no table, so this is an example. Give one in src or in a <script type="text/csv"> child. To name an example's axis, use ${field}-names.`,
  "unused-noise": () =>
    "The attribute noise has no effect on a formula. Write the noise into it, as in + normal(0, 0.1).",
  "followed-attribute": ({ field }) =>
    `The attribute ${field} has no effect on a figure that follows another. Set it on that one.`,
  "unpinned-note": () => 'A note is not shown. It needs slot="note", and numbers in data-x and data-t.',
  "no-picture": () => "This figure has no picture. Put it in the page, and mend any error that it shows.",
  "unread-script": ({ type }) =>
    `The script inside has the type “${type}”, so it is not read, and this is an example. A table needs type="text/csv".`,
  "predict-failed": ({ call, reason }) => `${call} threw an error: ${reason}`,
  "src-failed": ({ src, reason }) => `The table ${src} could not be loaded: ${reason}.`,
  "no-columns": ({ columns }) =>
    `A fit needs an input and a target. Name them with x and t, from: ${columns}.`,
  "wasm-forbidden": () =>
    "This page's Content Security Policy forbids WebAssembly. Add 'wasm-unsafe-eval' to its script-src.",
  "wasm-unsupported": () =>
    "This needs WebAssembly with SIMD, as in Chrome 111, Firefox 119, Safari 16.4 or later.",
  "not-initialised": () => "mixture-density has not started yet. Await init() first.",
  disposed: () => "This trainer has been disposed of. Make a new one.",
  "out-of-memory": () => "WebAssembly ran out of memory. Use less data, or a smaller network.",
  internal: ({ panic }) => `This is a fault in mixture-density: it ${panic}`,
} satisfies Partial<Sentences<Problem>>;

export const phrases = {
  whole_number_between: (low: string, high: string) => `a whole number from ${low} to ${high}`,
  whole_number_from: (least: string) => `a whole number, at least ${least}`,
  number_between: (low: string, high: string) => `a number from ${low} to ${high}`,
  one_of: (choices: string) => `one of ${choices}`,
  empty: () => "empty",
  list_of_columns: () => "a list of at least one column's name",
  number_for_each_input: () => "a number for each input",
  a_function: () => "a function",
  a_number: () => "a number",
  missing: () => "missing",
  present_with_nearest: (nearest: string) => `there, if only with gaps. The nearest is ${nearest}`,
  list_of_strings: () => "a list of strings",
  numeric_column: (names: string) => `a column of numbers: ${names}`,
  a_model: () => "a Model, as from Model.fromJSON",
  id_of_a_figure: () => "the id of another figure on this page, which does not follow this one",
  a_prediction: () => "an object with weights, means and sigmas, and not a list or a promise",
  list_of_components: (most: string) => `a flat list of 1 to ${most} numbers, one for each component`,
  numbers_long: (count: string) => `${count} numbers long`,
  as_long_as_the_weights: (count: string) => `${count} long, like the first weights`,
  fetch_from_file: () =>
    'a page opened from a file cannot fetch. Put the table in a <script type="text/csv"> child',
  request_failed: () =>
    "the request failed. Check the address, and that its server allows this origin (CORS)",
  server_answered: (status: string) => `the server answered ${status}`,
  some_of: (choices: string) => `none, or some of ${choices}`,
  a_range: () => "two numbers, the lower first",
  strokes: (most: string) => `at most ${most} pairs of numbers in the plot`,
  at_most_numbers: (most: string) => `at most ${most} numbers`,
  decimal_points: () => "numbers with decimal points, such as 0.2 0.5",
  two_numbers: () => "two numbers",
  two_numbers_near: (across: string, x: string, up: string, y: string) =>
    `two numbers, within ${across} of ${x} and ${up} of ${y}`,
  mixture_by_hand: (most: string) =>
    `a positive weight, a centre and a positive width for each of up to ${most} components`,
  an_angle: () => "an angle in degrees",
  density_for_predict: () => "density, to show predict",
  table_or_objects: () => "a Table, or a list of objects",
  a_row: () => "an object with a value under each column's name",
  a_cell: () => "a number, a string, a boolean, a Date or null",
  a_list: () => "a list",
  an_object: () => "an object",
  numbers_or_rows: () => "a list of numbers, or a list of rows",
  some_numbers: () => "at least one number",
  as_long_as_the_first_row: (width: string, field: string) => `${width} long, like ${field}[0]`,
  pairs_of_ends: () => "a list with a pair of ends for each target, such as [[0, 1]]",
  two_ends: (target: string) =>
    `the lowest and the highest value of target ${target}, as in [[0, null]], where null is an open end`,
  ends_for_each_target: () => "two ends for each target, with none for an open one, such as “0 none”",
  a_point: () => "a number, or a list with one number for each dimension",
  object_with_x_and_t: () => "an object with x and t",
  text_or_object: () => "text or a parsed object. Read the file as UTF-8 text first",
  raw_bytes: () => "a Buffer or other raw bytes",
  not_json: (value: string) => `${value} is not JSON`,
  some_rows: () => "a list of at least one row",
  parts_of_a_mixture: () => "an object with weights, means and covariances",
  text: () => "text",
  a_string: () => "a string",
  an_abort_signal: () => "an AbortSignal",
};
