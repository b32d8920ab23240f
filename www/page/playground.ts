// The playground: a box for a formula, and a figure that follows it for as long as it can be read.

import { h } from "../common/dom.js";
import { format } from "../common/format.js";
import { OPTIONS, setAttributes, without } from "../element/settings/attributes.js";
import { transposed } from "../element/settings/strokes.js";
import { asNotice } from "../engine/errors.js";
import type { Notice } from "../index.js";
import { internal } from "../site/internal.js";
import { explain, locale, onLanguage, words } from "../site/language.js";
import { remembered } from "../site/memory.js";
import { markUp } from "./editor.js";
import { type Entry, formulaOf, GALLERY } from "./gallery.js";

/** The fit waits for a pause in the typing that is this long, in milliseconds. */
const PAUSE = 80;
/** The numbers of targets that a corner plot shows. */
const CORNER = [2, 6] as const;

type Role = "x" | "t";

/** What the reader has made, which outlasts a reload. */
interface Work {
  formula: string;
  /** The variables that they have chosen, in the place of those that are called so. */
  chosen: Partial<Record<Role, string[]>>;
  strokes?: string;
  isDrawing: boolean;
}

/** What has been understood of a formula. It has no columns if they are in doubt. */
interface Reading {
  variables: string[];
  skipped: number[];
  columns?: Record<Role, string[]>;
  fault?: Notice;
}

function read({ formula, chosen }: Work): Reading {
  const reading: Reading = { variables: [], skipped: [] };
  try {
    Object.assign(reading, internal.outline(formula));
    // A choice lapses when its variable goes.
    const [x, t] = [chosen.x, chosen.t].map((names) =>
      names?.every((name) => reading.variables.includes(name)) ? names : undefined,
    );
    const { xNames, tNames } = internal.simulate(formula, { x, t, seed: 1, points: 1000 });
    return { ...reading, columns: { x: xNames, t: tNames } };
  } catch (error) {
    return { ...reading, fault: asNotice(error) };
  }
}

function restored(fresh: Work): Work {
  try {
    const { formula, chosen, strokes, isDrawing } = JSON.parse(remembered("playground") ?? "");
    return typeof formula === "string" ? { formula, chosen: { ...chosen }, strokes, isDrawing } : fresh;
  } catch {
    return fresh;
  }
}

export function startPlayground(section: HTMLElement): void {
  const part = <T extends HTMLElement>(selector: string) => section.querySelector(selector) as T;
  const [box, figure, draw] = [part<HTMLTextAreaElement>("textarea"), part("mixture-density"), part("#draw")];
  const fresh: Work = { formula: box.defaultValue, chosen: {}, isDrawing: false };
  const work = restored(fresh);
  let reading: Reading = { variables: ["t", "x"], skipped: [], columns: { x: ["x"], t: ["t"] } };
  /** The example that the box holds, until the reader changes it. */
  let entry: Entry | undefined = work === fresh ? GALLERY[0] : undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const menu = (role: Role) => {
    const { variables, columns } = reading;
    const present = (columns ?? work.chosen)[role]?.join(", ") ?? "";
    const onchange = () => {
      const [names, other] = [select.value.split(", "), role === "x" ? "t" : "x"] as const;
      const kept = (columns ?? work.chosen)[other];
      change({
        chosen: { [role]: names, [other]: kept?.some((name) => names.includes(name)) ? undefined : kept },
      });
    };
    const options = [...new Set([present, ...variables])].map((name) =>
      h("option", { selected: name === present }, name),
    );
    const select: HTMLSelectElement = h("select", { id: `role-${role}`, onchange }, ...options);
    return h("label", {}, words().roles[role], select);
  };

  const show = () => {
    const { fault, skipped, variables } = reading;
    markUp(part(".mirror"), box.value, fault, skipped);
    part(".problem").textContent = fault ? explain(fault) : "";
    box.ariaInvalid = `${Boolean(fault)}`;
    draw.ariaPressed = `${work.isDrawing}`;
    for (const button of section.querySelectorAll<HTMLElement>(".gallery button"))
      button.ariaPressed = `${!work.isDrawing && button.dataset.entry === entry}`;
    const focused = part(".understood").querySelector(":focus")?.id;
    const lines = skipped.length > 0 ? format(words().skipped, { lines: skipped }) : "";
    part(".understood").replaceChildren(
      ...(variables.length > 1 ? [menu("x"), menu("t"), h("span", {}, lines)] : []),
    );
    if (focused) document.getElementById(focused)?.focus();
  };

  const apply = async () => {
    await internal.init();
    entry = GALLERY.find((name) => formulaOf(name, internal.exampleFormula) === work.formula);
    reading = read(work);
    show();
    const { x, t } = reading.columns ?? {};
    const isCorner = t && t.length >= CORNER[0] && t.length <= CORNER[1];
    if (work.isDrawing) {
      setAttributes(figure, { figure: "sketch", strokes: work.strokes });
    } else {
      // Under a formula that cannot be read, the figure keeps the last one that could.
      const data = x && { formula: work.formula, x: JSON.stringify(x), t: JSON.stringify(t) };
      if (data || figure.getAttribute("figure") === "sketch")
        setAttributes(figure, { figure: isCorner ? "corner" : undefined, strokes: undefined, ...data });
    }
  };

  const change = (changes: Partial<Work>, pause = 0) => {
    remembered("playground", JSON.stringify(Object.assign(work, changes)));
    clearTimeout(timer);
    timer = setTimeout(apply, pause);
  };

  box.addEventListener("input", () => {
    reading = { ...reading, fault: undefined, skipped: [] };
    show();
    change({ formula: box.value, isDrawing: false }, PAUSE);
  });
  part("#swap").addEventListener("click", () => {
    const { columns } = reading;
    if (work.isDrawing) change({ strokes: transposed(work.strokes ?? "") });
    else if (columns) change({ chosen: { x: columns.t, t: columns.x } });
  });
  draw.addEventListener("click", () => change({ isDrawing: !work.isDrawing }));
  figure.addEventListener("change", () => {
    if (work.isDrawing) change({ strokes: figure.getAttribute("strokes") ?? undefined });
  });

  const choose = async (name: Entry) => {
    await internal.init();
    // What suited one problem would not suit the next.
    setAttributes(figure, without([...OPTIONS, "points"]));
    box.value = formulaOf(name, internal.exampleFormula);
    change({ formula: box.value, chosen: {}, isDrawing: false });
  };
  const list = () => {
    const button = (name: Entry) => {
      const picture = h("img", {
        src: `dist/gallery-${name}.svg`,
        alt: "",
        width: "72",
        height: "48",
        loading: "lazy",
      });
      const label = name === "numpy" ? words().numpy : locale().examples[name];
      return h("button", { type: "button", "data-entry": name, onclick: () => choose(name) }, picture, label);
    };
    part(".gallery").replaceChildren(...GALLERY.map(button));
    show();
  };
  box.value = work.formula;
  list();
  onLanguage(list);
  if (work !== fresh) void apply();
}
