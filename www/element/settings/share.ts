// A figure's state as attributes, and those as a link and as embed code.

import { numbersOfRow } from "../../common/csv.js";
import { type Packed, pointCount, valueCount } from "../../engine/packed.js";
import type { Status } from "../../engine/types.js";
import type { ExampleSize, Options, Progress, View } from "../../engine/wasm.js";
import { optionAttributes, otherFigures, PICTURE, SCENE, TABLE } from "./attributes.js";
import { PUBLISHED_SCRIPT } from "./published.js";
import type { Settings } from "./settings.js";

/** What there is to share. */
interface Shareable {
  settings: Settings;
  status: Status;
  progress?: Progress;
  /** As the run resolved them. */
  options?: Options;
  source?: { data?: Packed; whole?: Packed; size?: Partial<ExampleSize> };
  view?: View;
  /** As the figure took them from its page. */
  look: { theme: string; lang: string };
  /** The markup of the author's notes. */
  notes(): string[];
}

export const LINK_VERSION = "1";
export const LONGEST_LINK = 2000;
/** The most numbers that embed code carries inline. */
const MOST_INLINE = 200_000;

/**
 * The attributes that give this figure anywhere. Every option is spelt out, so later defaults cannot change it.
 * With `isHeld` it waits at the present step, and otherwise it plays from the start.
 */
function describe(state: Shareable, isHeld: boolean): Record<string, string> {
  const { settings, options, source, view, progress, look } = state;
  const { text, origin } = settings;
  const names = [...SCENE, ...origin.recipe, ...PICTURE].filter((name) => !otherFigures(name, text));
  // A run that has ended may have diverged and gone back, which only running it to its end repeats.
  const step = progress?.done ? progress.totalSteps : (progress?.step ?? 0);
  const all = {
    ...Object.fromEntries(names.map((name) => [name, text[name]])),
    ...source?.size,
    ...optionAttributes(options ?? settings.options),
    slices: view?.slices.join(" "),
    pace: text.pace,
    // A light figure in English is what nobody chose, so that one goes on following its page.
    theme: look.theme === "dark" || text.theme === "light" ? look.theme : undefined,
    lang: text.lang || (look.lang === "en" ? undefined : look.lang),
    ...(isHeld && { "at-step": step, paused: "" }),
  };
  return Object.fromEntries(
    Object.entries(all).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]])),
  );
}

/** The version comes last, so a link that was cut short shows it. A long drawing or formula gives none. */
function fragment(attributes: Record<string, string>): string | undefined {
  const hash = `${new URLSearchParams({ ...attributes, v: LINK_VERSION })}`;
  return hash.length > LONGEST_LINK ? undefined : hash;
}

export function link(state: Shareable): string | undefined {
  const hash = fragment(describe(state, true));
  return hash && Object.assign(new URL(state.settings.text["link-base"] ?? "", location.href), { hash }).href;
}

/** An embedded figure keeps its controls too. */
const embedded = (state: Shareable) => ({
  ...describe(state, state.status === "paused"),
  controls: state.settings.text.controls ?? "basic",
});

/** For hosts that strip scripts. `address` is that of the iframe page, which cannot see its host's theme. */
export function iframeCode(state: Shareable, address: string): string | undefined {
  const hash = fragment({ ...embedded(state), theme: state.look.theme });
  const size = {
    title: "Mixture density network",
    width: "100%",
    height: "600",
    style: "border: 0",
    allow: "fullscreen",
  };
  return (
    hash &&
    `<iframe${Object.entries({ src: `${address}#${hash}`, ...size })
      .map(attribute)
      .join("")}></iframe>`
  );
}

/**
 * The header has plain names, and the real ones go in attributes: nothing inside a script element
 * can be escaped, so a column called `</script>` would end it.
 */
function inline(data: Packed): [Record<string, string>, string] {
  const { xNames, tNames, bounds } = data;
  const xs = xNames.map((_, k) => `x${k + 1}`);
  const ts = tNames.map((_, k) => `t${k + 1}`);
  const lines = [[...xs, ...ts].join()];
  for (let n = 0; n < pointCount(data); n++) lines.push(numbersOfRow(data, n));
  const names = { x: xs, t: ts, "x-names": xNames, "t-names": tNames };
  const attributes = Object.fromEntries(
    Object.entries(names).map(([name, list]) => [name, JSON.stringify(list)]),
  );
  if (bounds)
    attributes.bounds = Array.from(bounds, (end) => (Number.isFinite(end) ? end : "none")).join(" ");
  return [attributes, `\n<script type="text/csv">\n${lines.join("\n")}\n</script>\n`];
}

function attribute([name, value]: [string, string]): string {
  const quote = value.includes('"') ? "'" : '"';
  const escaped = value.replace(/[&<>']/g, (character) => `&#${character.charCodeAt(0)};`);
  return ` ${name}=${quote}${escaped}${quote}`;
}

/** The element's own markup. There is none if the user's data is too large to go inline. */
function markup(state: Shareable): string | undefined {
  const { text, origin } = state.settings;
  const tag = (attributes: Record<string, string>, table = "") =>
    ascii(
      `<mixture-density${Object.entries(attributes).map(attribute).join("")}>${table}${state.notes().join("")}</mixture-density>`,
    );
  if (origin.fitsInLink) return tag(embedded(state));
  // After a failure the picture, if there is one, is of other data.
  const data = state.status === "error" ? undefined : (state.source?.whole ?? state.source?.data);
  if (data && valueCount(data) > MOST_INLINE) return undefined;
  const named = TABLE.flatMap((name) => (text[name] === undefined ? [] : [[name, text[name]]]));
  const [columns, table] = data ? inline(data) : [Object.fromEntries(named), ""];
  const attributes: Record<string, string> = { ...columns, ...embedded({ ...state, source: undefined }) };
  // The points go inline as they are shown, and must not be swapped again.
  if (data) delete attributes.swapped;
  return tag(attributes, table);
}

/** A page that names no encoding would garble any other character. */
const ascii = (html: string) => html.replace(/\P{ASCII}/gu, (character) => `&#${character.codePointAt(0)};`);

export function embedCode(state: Shareable): string | undefined {
  const tag = markup(state);
  return tag && `<script${attribute(["src", PUBLISHED_SCRIPT ?? "mixture-density.js"])}></script>\n${tag}`;
}

/** One HTML file that holds the figure and its `script`. */
export function page(state: Shareable, script: string): string | undefined {
  const tag = markup(state);
  const head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">';
  // These are in the script's strings, and HTML would take them for tags.
  const inert = script.replace(/<(?=\/?script)/gi, "\\x3c");
  return (
    tag &&
    `<!doctype html>
<html lang="${state.look.lang}">${head}<title>Mixture density network</title>
<body style="max-width: 960px; margin: 24px auto; padding: 0 12px; font-family: system-ui, sans-serif">
${tag}
<script>${inert}</script>
`
  );
}
