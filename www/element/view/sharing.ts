// The ways to take a figure away: as a link, as code and as a file.

import { download, h, setText } from "../../common/dom.js";
import { format, percent } from "../../common/format.js";
import { asNotice } from "../../engine/errors.js";
import { script } from "../../engine/script.js";
import { explain } from "../../locales/index.js";
import { embedCode, iframeCode, link, page } from "../settings/share.js";
import type { State, Widgets } from "./widgets.js";

function save(ending: string, content: BlobPart | null | undefined, type: string): void {
  if (content) download(`mixture-density${ending}`, new Blob([content], { type }));
}

/** While the GIF is made, its button shows how far that has got, and cancels it. */
function gifButton(ui: Widgets, note: HTMLElement): HTMLElement {
  let making: AbortController | undefined;
  const button = ui.button("GIF", async () => {
    if (making) return making.abort();
    making = new AbortController();
    const { signal } = making;
    const onProgress = (share: number) =>
      setText(button, format(ui.locale.cancelGif, { done: percent(share) }));
    try {
      onProgress(0);
      save(".gif", await ui.commands.toGif({ signal, onProgress }), "image/gif");
    } catch (error) {
      if (!signal.aborted) note.textContent = explain(asNotice(error), ui.locale);
    }
    making = undefined;
    setText(button, "GIF");
  });
  return button;
}

export function shareGroup(ui: Widgets, { settings: { text, origin }, hasRun }: State): Node {
  const canLink = hasRun && origin.fitsInLink;
  const { locale, commands } = ui;
  // The clipboard may be blocked, so the text is always there to select too.
  const box = h("textarea", { readonly: true, hidden: true, rows: "4", spellcheck: "false" });
  const note = h("p", { role: "status" });
  let offeredFor = "";
  const keyOf = ({ settings, look, status, progress }: State) =>
    JSON.stringify([settings.text, look, status === "paused" && progress?.step]);
  /** While new data or options are loading, the state still has the old ones. This waits for that to end. */
  let resume: (() => void) | undefined;
  const loaded = async () => {
    commands.refresh();
    if (ui.state.status === "loading") await new Promise<void>((resolve) => (resume = resolve));
  };
  ui.live(box, (state) => {
    if (keyOf(state) !== offeredFor) {
      box.hidden = true;
      note.textContent = "";
    }
    if (state.status !== "loading") resume?.();
  });
  const offer = (label: string, write: (state: State) => string | undefined, excuse: string) =>
    ui.button(label, async () => {
      await loaded();
      const text = write(ui.state);
      offeredFor = keyOf(ui.state);
      Object.assign(box, { hidden: !text, value: text ?? "", ariaLabel: label });
      const lacking = write !== embedCode && ui.state.notes().length > 0 ? ` ${locale.lacksNotes}` : "";
      note.textContent = text ? locale.selectToCopy + lacking : excuse;
      if (!text) return;
      box.select();
      await navigator.clipboard?.writeText(text).then(
        () => (note.textContent = locale.copied + lacking),
        () => {},
      );
    });
  const savePage = async () => {
    await loaded();
    const html = page(ui.state, script?.() ?? "");
    note.textContent = html ? "" : locale.tooBigToEmbed;
    save(".html", html, "text/html");
  };
  return h(
    "fieldset",
    { class: "wide" },
    h("legend", {}, locale.share),
    canLink && text["link-base"] !== undefined && offer(locale.link, link, locale.tooBigToLink),
    hasRun && offer(locale.embed, embedCode, locale.tooBigToEmbed),
    canLink && offer(locale.iframe, iframeCode, locale.tooBigToLink),
    ui.button("SVG", () => save(".svg", commands.toSvg(), "image/svg+xml")),
    ui.button(locale.forPrint, () => save("-print.svg", commands.toSvg({ paper: true }), "image/svg+xml")),
    ui.button("PNG", async () => save(".png", await commands.toPng(), "image/png")),
    gifButton(ui, note),
    script !== undefined && hasRun && ui.button(locale.htmlFile, savePage),
    script !== undefined && ui.button(locale.script, () => save(".js", script?.(), "text/javascript")),
    hasRun && !canLink && h("p", {}, locale.linkLacksData),
    note,
    box,
  );
}
