// The lesson's PyTorch code, as a reader would copy it from the page.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { openLesson, test } from "../support/browser.mjs";
import { run, scratch } from "./scratch.mjs";

test("the page's PyTorch code reaches a loss under −1.0, on its own points and on fresh ones", async () => {
  const [page, folder] = [await openLesson(), scratch()];
  const data = await page.evaluate(async () => {
    await MixtureDensity.init();
    return MixtureDensity.example("inverse-sinusoid", { points: 5000, seed: 1 });
  });
  const column = (values) => `torch.tensor(${JSON.stringify([...values])})[:, None]`;
  const fresh = `print(loss(${column(data.x)}, ${column(data.t)}).item())`;
  writeFileSync(join(folder, "lesson.py"), `${await page.locator("#pytorch").textContent()}\n${fresh}\n`);
  const losses = run(folder, process.env.TORCH_PYTHON, "lesson.py").split("\n").map(Number);
  assert.ok(losses.length === 2 && losses.every((loss) => loss < -1), `${losses}`);
});
