// The playground: a box for a formula, and a figure that follows it for as long as it can be read.

import { h } from "../common/dom.js";
import { setAttributes } from "../element/settings/attributes.js";
import { asNotice } from "../engine/errors.js";
import type { Notice } from "../index.js";
import { internal } from "../site/internal.js";
import { explain, locale, onLanguage } from "../site/language.js";

const GALLERY = ["inverse-sinusoid", "wave", "spiral", "ring", "two-moons"] as const;
/** The fit waits for a pause in the typing that is this long, in milliseconds. */
const PAUSE = 80;
/** The numbers of targets that a corner plot shows. */
const CORNER = [2, 6] as const;

export function startPlayground(section: HTMLElement): void {
  const part = <T extends HTMLElement>(selector: string) => section.querySelector(selector) as T;
  const [box, mirror, message] = [part<HTMLTextAreaElement>("textarea"), part(".mirror"), part(".problem")];
  const [figure, swap, draw] = [part("mixture-density"), part("#swap"), part("#draw")];
  const sinusoid = box.defaultValue;
  let fault: Notice | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  /** The mirror lies behind the box with the same text. It gives the box its height, and marks the fault. */
  const show = () => {
    const lines = box.value.split("\n").map((line) => [...line, " ", "\n"]);
    const before =
      lines.slice(0, Number(fault?.line ?? 1) - 1).flat().length + Number(fault?.column ?? 1) - 1;
    const characters = lines.flat();
    const rest = characters.slice(before).join("");
    const [marked = ""] = fault?.code === "invalid-formula" ? (/^(\w+|.)/u.exec(rest) ?? []) : [];
    mirror.replaceChildren(
      characters.slice(0, before).join(""),
      marked && h("mark", {}, marked),
      rest.slice(marked.length),
    );
    message.textContent = fault ? explain(fault) : "";
    box.ariaInvalid = `${Boolean(fault)}`;
  };

  const apply = async () => {
    await internal.init();
    try {
      const { xNames = [], tNames = [] } = internal.simulate(box.value, { seed: 1 });
      const isSwapped = swap.ariaPressed === "true";
      const targets = (isSwapped ? xNames : tNames).length;
      fault = undefined;
      draw.ariaPressed = "false";
      setAttributes(figure, {
        figure: targets >= CORNER[0] && targets <= CORNER[1] ? "corner" : undefined,
        formula: box.value,
        x: isSwapped ? JSON.stringify(tNames) : undefined,
        t: isSwapped ? JSON.stringify(xNames) : undefined,
        strokes: undefined,
      });
    } catch (error) {
      fault = asNotice(error);
    }
    show();
  };

  box.addEventListener("input", () => {
    fault = undefined;
    show();
    clearTimeout(timer);
    timer = setTimeout(apply, PAUSE);
  });
  swap.addEventListener("click", () => {
    swap.ariaPressed = `${swap.ariaPressed !== "true"}`;
    void apply();
  });
  draw.addEventListener("click", () => {
    if (draw.ariaPressed === "true") return void apply();
    draw.ariaPressed = "true";
    setAttributes(figure, { figure: "sketch", formula: undefined, x: undefined, t: undefined });
  });

  const choose = async (name: string) => {
    await internal.init();
    [box.value, swap.ariaPressed] = [internal.exampleFormula(name) ?? sinusoid, "false"];
    await apply();
  };
  const list = () =>
    part(".gallery").replaceChildren(
      ...GALLERY.map((name) =>
        h("button", { type: "button", onclick: () => choose(name) }, locale().examples[name]),
      ),
    );
  for (const write of [list, show]) {
    write();
    onLanguage(write);
  }
  // A browser may have kept what was typed before a reload.
  if (box.value !== sinusoid) void apply();
}
