// The row under a figure that shows how far its GIF has got, and cancels it. It stays when Save is closed.

import { download, h, setText } from "../../common/dom.js";
import { asNotice } from "../../engine/errors.js";
import { explain, type Locale } from "../../locales/index.js";
import type { GifOptions } from "./gif.js";

export class GifMaker {
  readonly row = h("div", { class: "making", role: "status" });
  #making: AbortController | undefined;

  stop(): void {
    this.#making?.abort();
    setText(this.row, "");
  }

  /** Makes the GIF and saves it, unless one is being made already. */
  async start(toGif: (options: GifOptions) => Promise<Blob>, locale: Locale): Promise<void> {
    if (this.#making) return;
    const making = new AbortController();
    const progress = h("progress", { value: "0", "aria-label": locale.makingGif });
    const cancel = h("button", { type: "button", onclick: () => this.stop() }, locale.cancel);
    this.#making = making;
    this.row.replaceChildren(locale.makingGif, progress, cancel);
    try {
      const onProgress = (share: number) => (progress.value = share);
      download("mixture-density.gif", await toGif({ signal: making.signal, onProgress }));
      setText(this.row, "");
    } catch (error) {
      setText(this.row, making.signal.aborted ? "" : explain(asNotice(error), locale));
    }
    this.#making = undefined;
  }
}
