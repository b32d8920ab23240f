// A phrase in a text that points at a figure: it highlights a part of the figure, or sets the figure's attributes.

import { h, setText } from "../common/dom.js";
import { asNotice, failure } from "../engine/errors.js";
import { init } from "../engine/load.js";
import type { Notice } from "../engine/types.js";
import { explain, localeOf } from "../locales/index.js";
import { MixtureDensityElement } from "./element.js";
import { checkLink } from "./link-check.js";
import { languageOf, pageParsed, prefersStill } from "./run/host.js";
import { ATTRIBUTES, type Attributes, attributesOf, ROWS, setAttributes } from "./settings/attributes.js";
import { idOf } from "./settings/values.js";
import { adopt } from "./view/appearance.js";

/** The links that point at one figure. */
class Links {
  readonly all = new Set<HTMLElement>();
  /** Those that the reader is pointing at or has focused. The last one decides the highlight. */
  #active: HTMLElement[] = [];
  /** The figure's own highlight, which comes back when no link is active. */
  #own: string | undefined;
  #frame = 0;

  constructor(readonly figure: MixtureDensityElement) {
    for (const type of ["pointermove", "pointerdown"] as const)
      figure.addEventListener(type, (event) => this.#follow(event));
    // A finger leaves as soon as it lifts, and what it has lit stays until the next touch.
    figure.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.#follow());
    figure.addEventListener("pointercancel", () => this.#follow());
  }

  setActive(link: HTMLElement, isActive: boolean): void {
    if (!isActive && !this.#active.includes(link)) return;
    if (this.#active.length === 0) this.#own = this.figure.getAttribute("highlight") ?? undefined;
    this.#active = [...this.#active.filter((other) => other !== link), ...(isActive ? [link] : [])];
    setAttributes(this.figure, { highlight: this.#active.at(-1)?.getAttribute("highlight") ?? this.#own });
  }

  /** Lights the links to the parts under the pointer. Finding those takes a drawing, so it is done once a frame. */
  #follow(event?: PointerEvent): void {
    const links = [...this.all].filter((link) => link.hasAttribute("highlight"));
    const isDragging = event?.type === "pointermove" && event.buttons > 0;
    cancelAnimationFrame(this.#frame);
    if (links.length === 0) return;
    this.#frame = requestAnimationFrame(() => {
      const parts = event && !isDragging ? MixtureDensityElement.partsAt(this.figure, event) : [];
      const names = parts.map((part) => JSON.stringify(part));
      for (const link of links) {
        const part = ROWS.highlight.kind.parse(link.getAttribute("highlight") ?? "");
        link.toggleAttribute("lit", names.includes(JSON.stringify(part)));
      }
    });
  }
}

const byFigure = new WeakMap<MixtureDensityElement, Links>();

/** On a server there is no HTMLElement, and the package must still import. */
const Base = (globalThis.HTMLElement ?? class {}) as new () => HTMLElement;

/** `<mixture-density-link for="id">`. */
export class MixtureDensityLinkElement extends Base {
  static readonly observedAttributes = ["for", ...ATTRIBUTES];

  /** There are none while the link has a fault. */
  #links: Links | undefined;
  #isPointedAt = false;
  readonly #message = h("span", { role: "alert" });
  readonly #button: HTMLElement;
  /** Looks out for a figure that is missing, since a framework may add it later. */
  readonly #arrivals = new MutationObserver(() => this.#find() && void this.#join());

  constructor() {
    super();
    const point = (isOn: boolean) => () => {
      this.#isPointedAt = isOn;
      this.#highlight();
    };
    const onkeydown = (event: KeyboardEvent) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      event.stopPropagation();
      this.click();
    };
    const focus = { onfocus: () => this.#highlight(), onblur: () => this.#highlight() };
    this.#button = h(
      "span",
      { role: "button", part: "phrase", tabindex: "0", onkeydown, ...focus },
      h("slot"),
    );
    this.attachShadow({ mode: "open", delegatesFocus: true }).append(this.#button, this.#message);
    this.addEventListener("pointerenter", point(true));
    this.addEventListener("pointerleave", point(false));
    this.addEventListener("click", () => this.#press());
  }

  /** @internal */
  connectedCallback(): void {
    adopt(this, LINK_STYLES);
    void this.#join();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#leave();
  }

  /** @internal */
  attributeChangedCallback(): void {
    if (this.#links || this.#message.textContent) void this.#join();
  }

  /** What a press sets. The link's other attributes, such as `class`, are its own. */
  get #settings(): Attributes {
    const isSetting = (name: string) => ATTRIBUTES.includes(name) && name !== "highlight";
    return Object.fromEntries(Object.entries(attributesOf(this)).filter(([name]) => isSetting(name)));
  }

  get #id(): string {
    return idOf(this.getAttribute("for"));
  }

  #find(): MixtureDensityElement | undefined {
    const found = (this.getRootNode() as Document).getElementById?.(this.#id);
    return found instanceof MixtureDensityElement ? found : undefined;
  }

  async #join(): Promise<void> {
    // Without the wasm no value can be checked, and the figure says why.
    const [started] = await Promise.allSettled([init(), pageParsed()]);
    this.#leave();
    if (!this.isConnected || started.status === "rejected") return;
    // A button takes no name from MathML.
    this.#button.ariaLabel = this.querySelector("math") && this.textContent;
    const figure = this.#find();
    try {
      if (!figure) throw failure({ code: "missing-figure", id: this.#id.slice(0, 60) });
      checkLink(this, this.#settings);
    } catch (error) {
      if (!figure) this.#arrivals.observe(this.getRootNode(), { childList: true, subtree: true });
      return this.#say(asNotice(error));
    }
    this.#links = byFigure.get(figure) ?? new Links(figure);
    byFigure.set(figure, this.#links);
    this.#links.all.add(this);
    this.#say(undefined);
    if (this.#isPointedAt || this.shadowRoot?.activeElement) this.#highlight();
  }

  #leave(): void {
    this.#arrivals.disconnect();
    this.#links?.setActive(this, false);
    this.#links?.all.delete(this);
    this.#links = undefined;
  }

  #say(fault: Notice | undefined): void {
    setText(this.#message, fault ? explain(fault, localeOf(languageOf(this))) : "");
  }

  #highlight(): void {
    const isActive = this.#isPointedAt || this.#button.matches(":focus");
    this.#links?.setActive(this, isActive && this.hasAttribute("highlight"));
  }

  #press(): void {
    // A framework may have replaced the figure since.
    if (this.#links?.figure !== this.#find())
      return void this.#join().then(() => this.#links && this.#press());
    const figure = this.#links?.figure;
    if (!figure) return;
    // Safari gives no focus to what is tapped.
    this.#button.focus({
      preventScroll: true,
      focusVisible: this.#button.matches(":focus-visible"),
    } as FocusOptions);
    MixtureDensityElement.press(figure, this.#settings);
    figure.scrollIntoView({ block: "nearest", behavior: prefersStill() ? "instant" : "smooth" });
  }
}
