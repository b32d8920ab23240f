// The steps that tests of the lab share.

import { drawn, openLesson } from "./browser.mjs";

export async function openLab(options) {
  const page = await openLesson(options, "dist/lab.html");
  const lab = page.locator("#lab");
  const give = (label, content, name = "file.csv") =>
    lab
      .locator(`input[aria-label="${label}"]`)
      .setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(content) });
  /** Waits until the lab's work has begun and ended. */
  const after = async (action) => {
    await lab.locator(".dock").evaluate((dock) => {
      window.hasWorked = false;
      const note = () => (window.hasWorked = !dock.querySelector(".task:not([hidden])"));
      new MutationObserver(note).observe(dock, { attributeFilter: ["hidden"], subtree: true });
    });
    await action();
    await page.waitForFunction("hasWorked");
    await drawn(lab);
  };
  const open = (content, name) => after(() => give("Choose a file", content, name));
  return { page, lab, give, after, open, message: () => lab.locator(".message").textContent() };
}

/** Noise on [0, 1), which is different for each `step`. */
export const evenly = (n, step) => Math.abs(Math.sin((n + 1) * step * 12.9898) * 43758.5453) % 1;
export const lines = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join("\n");
