// The playground: a box for a formula, and a figure that follows it for as long as it can be read.

import { h } from "../common/dom.js";
import { format } from "../common/format.js";
import {
  type Attributes,
  attributesOf,
  DATA_VIEWS,
  EXAMPLE,
  forOwnFigure,
  OPTIONS,
  PICTURE,
  setAttributes,
  without,
} from "../element/settings/attributes.js";
import { transposed } from "../element/settings/strokes.js";
import { CORNER_TARGETS } from "../engine/limits.js";
import { engine } from "../site/internal.js";
import { explain, locale, onLanguage, words } from "../site/language.js";
import { markUp, refill } from "./editor.js";
import { type Entry, formulaOf, STARTERS, THUMBNAIL } from "./starters.js";
import {
  type Desk,
  isReplaced,
  type Reading,
  type Role,
  read,
  restored,
  store,
  type Work,
  withEarlier,
} from "./work.js";

/** The fit waits for a pause in the typing that is this long, in milliseconds. */
const PAUSE = 80;
/** The attributes that belong to one formula. What suited one problem would not suit the next. */
const OWN = ["figure", "x", "t", "rivals", ...EXAMPLE, ...OPTIONS, ...PICTURE];

const ownAttributes = (figure: Element): Attributes =>
  Object.fromEntries(Object.entries(attributesOf(figure)).filter(([name]) => OWN.includes(name)));

const dataOf = ({ formula }: Work, { x, t }: Record<Role, string[]>) => ({
  formula,
  x: JSON.stringify(x),
  t: JSON.stringify(t),
});

const canRace = ({ columns }: Reading) => columns?.x.length === 1 && columns.t.length === 1;

/** A formula's last line that sets something, which best tells it from others. */
function titleOf(formula: string): string {
  const lines = formula.split(/[\n;]/).map((line) => line.trim());
  return (lines.findLast((line) => /^[\w.,\s]+(=|<-|~)/.test(line)) ?? lines.join(" ")).slice(0, 60);
}

export function startPlayground(section: HTMLElement): void {
  const part = <T extends HTMLElement>(selector: string) => section.querySelector(selector) as T;
  const box = () => part<HTMLTextAreaElement>("#formula");
  const figure = part("mixture-density");
  const draw = part("#draw");
  const race = part<HTMLButtonElement>("#race-formula");
  const authored = ownAttributes(figure);
  const saved = restored();
  const desk: Desk = saved ?? {
    formula: box().defaultValue,
    chosen: {},
    earlier: [],
    isDrawing: false,
    isRacing: false,
  };
  let reading: Reading = { variables: ["t", "x"], skipped: [], columns: { x: ["x"], t: ["t"] } };
  /** The example that the box holds, until the reader changes it. */
  let entry: Entry | undefined = saved ? undefined : STARTERS[0];
  let timer: ReturnType<typeof setTimeout> | undefined;

  const menu = (role: Role) => {
    const { variables, columns } = reading;
    const present = (columns ?? desk.chosen)[role]?.join(", ") ?? "";
    const onchange = () => {
      const [names, other] = [select.value.split(", "), role === "x" ? "t" : "x"] as const;
      const kept = (columns ?? desk.chosen)[other];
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

  const earlierMenu = () => {
    const onchange = () => open(desk.earlier[select.selectedIndex - 1] as Work);
    const titles = [words().earlier, ...desk.earlier.map(({ formula }) => titleOf(formula))];
    const options = titles.map((title, i) => h("option", { hidden: i === 0, selected: i === 0 }, title));
    const select: HTMLSelectElement = h(
      "select",
      { id: "earlier", "aria-label": words().earlier, onchange },
      ...options,
    );
    return select;
  };

  const show = () => {
    const { fault, skipped, variables } = reading;
    markUp(part(".mirror"), box().value, fault, skipped);
    part(".problem").textContent = fault ? `${explain(fault)} ${desk.isDrawing ? "" : words().stale}` : "";
    box().ariaInvalid = `${Boolean(fault)}`;
    draw.ariaPressed = `${desk.isDrawing}`;
    race.ariaPressed = `${figure.getAttribute("figure") === "race"}`;
    race.disabled = !canRace(reading);
    race.title = race.disabled ? words().cannotRace : "";
    for (const button of section.querySelectorAll<HTMLElement>(".starters button"))
      button.ariaPressed = `${!desk.isDrawing && button.dataset.entry === entry}`;
    const focused = part(".understood").querySelector(":focus")?.id;
    const lines = skipped.length > 0 ? format(words().skipped, { lines: skipped }) : "";
    part(".understood").replaceChildren(
      ...(variables.length > 1 ? [menu("x"), menu("t")] : []),
      ...(desk.earlier.length > 0 ? [earlierMenu()] : []),
      ...(lines ? [h("span", {}, lines)] : []),
    );
    if (focused) (document.getElementById(focused) ?? box()).focus();
  };

  /** The figure's attributes for a formula that can be read. */
  const attributesFor = ({ x, t }: Record<Role, string[]>): Attributes => {
    const before = desk.attributes ?? authored;
    const data = dataOf(desk, { x, t });
    const isOtherData = before.formula !== data.formula || before.x !== data.x || before.t !== data.t;
    const isCorner = t.length >= CORNER_TARGETS[0] && t.length <= CORNER_TARGETS[1];
    return {
      ...before,
      ...without(isOtherData ? [...DATA_VIEWS, "example", "noise"] : []),
      // Whichever the reader has changed last decides the number of points.
      ...without(isOtherData && reading.size !== desk.size ? ["points"] : []),
      ...data,
      figure: isCorner ? "corner" : desk.isRacing && canRace(reading) ? "race" : undefined,
    };
  };

  const apply = async () => {
    const internal = await engine();
    entry = STARTERS.find((name) => formulaOf(name, internal.exampleFormula) === desk.formula);
    reading = read(desk, internal);
    if (reading.columns) {
      desk.attributes = attributesFor(reading.columns);
      desk.size = reading.size;
    }
    // Under a formula that cannot be read, the figure keeps the last one that could.
    desk.shown = desk.attributes ?? desk.shown;
    const shown = desk.isDrawing ? { figure: "sketch", strokes: desk.strokes } : (desk.shown ?? authored);
    setAttributes(figure, {
      ...without([...OWN, "strokes"]),
      ...forOwnFigure({ panels: authored.panels, ...shown }),
    });
    store(desk);
    show();
  };

  const change = (changes: Partial<Desk>, pause = 0) => {
    store(Object.assign(desk, changes));
    clearTimeout(timer);
    timer = setTimeout(apply, pause);
  };

  /** Puts another formula on the desk. The reader's own is kept. */
  const replace = ({ formula, chosen, attributes }: Work, pause = 0) => {
    const earlier = (entry ? desk.earlier : withEarlier(desk, desk.earlier)).filter(
      (work) => work.formula !== formula,
    );
    entry = undefined;
    change({ formula, chosen, attributes, earlier, isDrawing: false, isRacing: false }, pause);
  };
  const open = (work: Work) => {
    refill(box(), work.formula);
    replace(work);
  };

  let isAllSelected = false;
  section.addEventListener("beforeinput", ({ target }) => {
    const { value, selectionStart, selectionEnd } = box();
    isAllSelected = target === box() && value.slice(selectionStart, selectionEnd).trim() === value.trim();
  });
  section.addEventListener("input", (event) => {
    if (event.target !== box()) return;
    const formula = box().value;
    // Undoing a paste brings the old formula's settings back too.
    const isUndo = (event as InputEvent).inputType?.startsWith("history");
    const known = desk.earlier.find((work) => work.formula === formula);
    reading = { ...reading, fault: undefined, skipped: [] };
    if (isAllSelected || isReplaced(desk.formula, formula) || (isUndo && known))
      replace(known ?? { formula, chosen: {} }, PAUSE);
    else change({ formula, isDrawing: false }, PAUSE);
    entry = undefined;
    isAllSelected = false;
    show();
  });
  // The box cannot undo a click on an example by itself.
  section.addEventListener("keydown", (event) => {
    const [latest] = desk.earlier;
    if (!(entry && latest && (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z"))
      return;
    event.preventDefault();
    open(latest);
  });
  part("#swap").addEventListener("click", () => {
    const { columns } = reading;
    if (desk.isDrawing) change({ strokes: transposed(desk.strokes ?? "") });
    else if (columns) change({ chosen: { x: columns.t, t: columns.x } });
  });
  draw.addEventListener("click", () => change({ isDrawing: !desk.isDrawing }));
  race.addEventListener("click", () => change({ isRacing: race.ariaPressed !== "true", isDrawing: false }));
  figure.addEventListener("change", () => {
    if (desk.isDrawing) desk.strokes = figure.getAttribute("strokes") ?? undefined;
    else {
      // The figure in the markup has the first formula on one line, and names no columns.
      desk.shown = {
        ...ownAttributes(figure),
        ...(!desk.shown && reading.columns && dataOf(desk, reading.columns)),
      };
      // While a new formula cannot be read, the figure is still the old one's.
      if (desk.attributes || reading.columns) desk.attributes = desk.shown;
    }
    store(desk);
  });

  const choose = async (name: Entry) => {
    const internal = await engine();
    open({ formula: formulaOf(name, internal.exampleFormula), chosen: {} });
    entry = name;
  };
  const list = () => {
    const button = (name: Entry) => {
      const picture = h("img", {
        src: `dist/thumbnail-${name}.svg`,
        alt: "",
        width: String(THUMBNAIL[0]),
        height: String(THUMBNAIL[1]),
        loading: "lazy",
      });
      const label = name === "numpy" ? words().numpy : locale().examples[name];
      return h("button", { type: "button", "data-entry": name, onclick: () => choose(name) }, picture, label);
    };
    const labels = words().playground;
    part("#swap").textContent = labels.swap;
    part("[for=formula]").textContent = labels.formula;
    draw.textContent = labels.draw;
    race.textContent = labels.race;
    part(".starters").replaceChildren(...STARTERS.map(button));
    show();
  };
  box().value = desk.formula;
  list();
  onLanguage(list);
  if (saved) void apply();
}
