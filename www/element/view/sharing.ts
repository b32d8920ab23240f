// The ways to take a figure away: as a link, as code and as a file.

import { download, h } from "../../common/dom.js";
import { asNotice, failure } from "../../engine/errors.js";
import { script } from "../../engine/script.js";
import { explain } from "../../locales/index.js";
import { figureOf } from "../figures/index.js";
import { findIframePage, isPublic, PUBLISHED_SCRIPT } from "../settings/published.js";
import { embedCode, iframeCode, link, page } from "../settings/share.js";
import { subjectOf } from "./film.js";
import type { State, Widgets } from "./widgets.js";

export function shareGroup(ui: Widgets, { settings: { text, origin }, hasRun }: State): Node {
  const canLink = hasRun && origin.fitsInLink;
  const { locale, commands } = ui;
  // The clipboard may be blocked, so the text is always there to select too.
  const box = h("textarea", {
    readonly: true,
    hidden: true,
    rows: "4",
    spellcheck: "false",
    translate: "no",
  });
  const note = h("p", { role: "status" });
  let offeredFor = "";
  const keyOf = ({ settings, look, status, progress }: State) =>
    JSON.stringify([settings.text, look, status === "paused" && progress?.step]);
  /** A message lasts until the figure that it is about has changed. */
  const say = (message: string) => {
    offeredFor = keyOf(ui.state);
    note.textContent = message;
  };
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
  /** `caveats` say what the text needs in order to work, or what it leaves out. */
  const offer = (
    label: string,
    write: (state: State) => string | undefined,
    excuse: string,
    caveats: (state: State) => (string | false)[],
  ) =>
    ui.button(label, async () => {
      await loaded();
      const text = write(ui.state);
      Object.assign(box, { hidden: !text, value: text ?? "", ariaLabel: label });
      const saying = (first: string) => [first, ...caveats(ui.state)].filter(Boolean).join(" ");
      say(text ? saying(locale.selectToCopy) : excuse);
      if (!text) return;
      box.select();
      await navigator.clipboard?.writeText(text).then(
        () => (note.textContent = saying(locale.copied)),
        () => {},
      );
    });
  const lacksNotes = ({ notes }: State) => notes().length > 0 && locale.lacksNotes;
  const ofLink = (state: State) => [
    !isPublic(link(state) ?? location.href) && locale.linkIsLocal,
    lacksNotes(state),
  ];
  const embed = offer(locale.embed, embedCode, locale.tooBigToEmbed, () => [
    !PUBLISHED_SCRIPT && locale.needsScript,
  ]);
  if (canLink)
    void findIframePage().then((address) => {
      if (!address) return;
      const write = (state: State) => iframeCode(state, address);
      embed.after(offer(locale.iframe, write, locale.tooBigToLink, (state) => [lacksNotes(state)]));
    });
  const save = (ending: string, content: BlobPart | null | undefined, type: string) => {
    if (content) download(`mixture-density${ending}`, new Blob([content], { type }));
    say(content ? "" : explain(failure({ code: "no-picture" }), locale));
  };
  const gif = ui.live(ui.button("GIF", commands.saveGif), ({ settings, progress, facts, status }, button) => {
    if (status !== "loading") button.hidden = !subjectOf(settings, progress, facts);
  });
  const savePyTorch = () =>
    commands.toPyTorch().then(
      (zip) => {
        save("-pytorch.zip", zip, zip.type);
        say(locale.savedForPyTorch);
      },
      (error) => say(explain(asNotice(error), locale)),
    );
  const pyTorch = ui.live(
    ui.button(locale.forPyTorch, savePyTorch),
    ({ settings, options, source, status }, button) => {
      if (status !== "loading")
        button.hidden = !options || !source?.data || Boolean(figureOf(settings).ignoresRun);
    },
  );
  const savePage = async () => {
    await loaded();
    const html = page(ui.state, script?.() ?? "");
    if (html) save(".html", html, "text/html");
    else say(locale.tooBigToEmbed);
  };
  return h(
    "fieldset",
    { class: "wide" },
    h("legend", {}, locale.share),
    canLink && text["link-base"] !== undefined && offer(locale.link, link, locale.tooBigToLink, ofLink),
    hasRun && embed,
    ui.button("SVG", () => save(".svg", commands.toSvg(), "image/svg+xml")),
    ui.button(locale.forPrint, () => save("-print.svg", commands.toSvg({ paper: true }), "image/svg+xml")),
    ui.button("PNG", async () => save(".png", await commands.toPng(), "image/png")),
    gif,
    script !== undefined && hasRun && ui.button(locale.htmlFile, savePage),
    script !== undefined && ui.button(locale.script, () => save(".js", script?.(), "text/javascript")),
    pyTorch,
    hasRun && !canLink && text["link-base"] !== undefined && h("p", {}, locale.linkLacksData),
    note,
    box,
  );
}
