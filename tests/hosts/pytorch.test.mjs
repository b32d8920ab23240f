// The lesson's PyTorch code, as a reader would copy it from the page.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { near, openLesson, test } from "../support/browser.mjs";
import { said } from "../support/lesson.mjs";
import { run, scratch } from "./scratch.mjs";

test("the page's PyTorch code reaches a loss of about −1.1, on fresh points too, and samples every branch", async () => {
  const [page, folder] = [await openLesson(), scratch()];
  const data = await page.evaluate(async () => {
    await MixtureDensity.init();
    return MixtureDensity.example("inverse-sinusoid", { points: 5000, seed: 1 });
  });
  const column = (values) => `torch.tensor(${JSON.stringify([...values])})[:, None]`;
  const fresh = `print(loss(${column(data.x)}, ${column(data.t)}).item())`;
  const samples = "print(sample(torch.full((2000, 1), 0.5)).flatten().tolist())";
  const listing = await page.locator("#pytorch").textContent();
  writeFileSync(join(folder, "lesson.py"), [listing, fresh, samples].join("\n"));
  const lines = run(folder, process.env.TORCH_PYTHON, "lesson.py").split("\n");
  near(Number(lines[0]), (await said(page, "code", "a loss of about"))[0], 0.06);
  assert.ok(Number(lines.at(-2)) < -1, lines.at(-2));
  // At x = 0.5 the truth is flat from t = 0.15 to 0.85.
  const ts = JSON.parse(lines.at(-1));
  near(ts.filter((t) => t < 0.38).length / ts.length, 1 / 3, 0.08);
  near(ts.filter((t) => t > 0.62).length / ts.length, 1 / 3, 0.08);
});
