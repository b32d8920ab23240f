// The present state as a link and as embed code. Both spell out every option, so later defaults cannot change them.

import type { Packed } from "../../engine/packed.js";
import type { Status } from "../../engine/types.js";
import type { ExampleSize, Options, Progress, View } from "../../engine/wasm.js";
import { EXAMPLE, optionAttributes, PICTURE } from "./attributes.js";
import type { Settings } from "./settings.js";

/** What there is to share. */
interface State {
  settings: Settings;
  status: Status;
  progress?: Progress;
  /** As the run resolved them. */
  options?: Options;
  source?: { data?: Packed; size?: ExampleSize };
  view?: View;
}

/** The most numbers that embed code carries inline. */
const MOST_INLINE = 200_000;

/** Where this script came from, if other pages can load it from there too. */
const SCRIPT =
  typeof document === "undefined" ? "" : ((document.currentScript as HTMLScriptElement | null)?.src ?? "");
const IS_PUBLISHED = /^https?:\/\/(?!localhost[:/]|127\.)/.test(SCRIPT);

function present({ settings, options, source, view }: State): Record<string, string> {
  const { text, isDrawn } = settings;
  const names = [...["figure", "fault", "cured"], ...(source?.size ? EXAMPLE : []), ...PICTURE];
  const all = {
    ...Object.fromEntries(names.map((name) => [name, text[name]])),
    ...source?.size,
    ...optionAttributes(options ?? settings.options),
    slices: view?.slices.join(" "),
    ...(isDrawn && { figure: "density" }),
  };
  return Object.fromEntries(
    Object.entries(all).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]])),
  );
}

export function link(state: State): string {
  const { progress, settings } = state;
  const url = new URL(settings.text["link-base"] ?? "", location.href);
  // The version comes last, so a link that was cut short shows it.
  url.hash = `${new URLSearchParams({ ...present(state), "at-step": `${progress?.step ?? 0}`, paused: "", v: "1" })}`;
  return url.href;
}

/**
 * The header has plain names, and the real ones go in attributes: nothing inside a script element
 * can be escaped, so a column called `</script>` would end it.
 */
function inline({ x, t, xNames, tNames }: Packed): [Record<string, string>, string] {
  const [xs, ts] = [xNames.map((_, k) => `x${k + 1}`), tNames.map((_, k) => `t${k + 1}`)];
  const lines = [[...xs, ...ts].join()];
  for (let n = 0; n < x.values.length / x.width; n++) {
    lines.push([x, t].map(({ values, width }) => values.subarray(n * width, (n + 1) * width).join()).join());
  }
  const names = { x: xs, t: ts, "x-names": xNames, "t-names": tNames };
  const attributes = Object.fromEntries(
    Object.entries(names).map(([name, list]) => [name, JSON.stringify(list)]),
  );
  return [attributes, `\n<script type="text/csv">\n${lines.join("\n")}\n</script>\n`];
}

function attribute([name, value]: [string, string]): string {
  const quote = value.includes('"') ? "'" : '"';
  const escaped = value.replace(/[&<>']/g, (character) => `&#${character.charCodeAt(0)};`);
  return ` ${name}=${quote}${escaped}${quote}`;
}

/** There is none if the user's data is too large to go inline. */
export function embedCode(state: State): string | undefined {
  const { source, progress, status } = state;
  const own = source?.size ? undefined : source?.data;
  if (own && own.x.values.length + own.t.values.length > MOST_INLINE) return undefined;
  const [columns, content] = own ? inline(own) : [{}, ""];
  const moment = status === "paused" && progress?.step ? { "at-step": `${progress.step}`, paused: "" } : {};
  const attributes = Object.entries({ ...columns, ...present(state), ...moment } as Record<string, string>)
    .map(attribute)
    .join("");
  const script = attribute(["src", IS_PUBLISHED ? SCRIPT : "mixture-density.js"]);
  return `<script${script}></script>\n<mixture-density${attributes}>${content}</mixture-density>`;
}
