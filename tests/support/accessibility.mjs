import assert from "node:assert/strict";
import axe from "axe-core";

/** axe finds nothing, and nothing scrolls sideways. */
export async function checkAccessibility(page) {
  await page.evaluate(axe.source);
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await page.evaluate((runOnly) => window.axe.run({ runOnly }), runOnly);
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].target} ${nodes[0].failureSummary}`),
    [],
  );
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
}
