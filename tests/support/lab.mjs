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
