// The pen, the fork under a finger, and the reader's place in the lesson.

import assert from "node:assert/strict";
import {
  descriptionOf,
  drawn,
  eventually,
  near,
  openHost,
  openLesson,
  pixelsOf,
  press,
  test,
  until,
} from "../support/browser.mjs";
import { stated, step } from "../support/lesson.mjs";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** Draws with a finger through points that are shares of the element's box, after a tap if the figure needs one. */
async function touch(page, element, points) {
  await element.scrollIntoViewIfNeeded();
  if (!(await page.locator(".engaged").count()))
    await element.tap({ position: { x: 15, y: 15 }, force: true });
  const [box, device] = [await element.boundingBox(), await page.context().newCDPSession(page)];
  for (const [n, [x, y]] of points.entries()) {
    const touchPoints = [{ x: box.x + x * box.width, y: box.y + y * box.height }];
    await device.send("Input.dispatchTouchEvent", {
      type: n === 0 ? "touchStart" : "touchMove",
      touchPoints,
    });
  }
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}
const along = (count, place) => Array.from({ length: count }, (_, n) => place(n / (count - 1)));

test("the pen hints at too little ink, takes up a finger's loops, writes again, and undoes", async () => {
  const [figure, page] = await step("pen", PHONE);
  assert.ok((await stated(figure, "has written"))[0] > 8);
  await touch(page, figure.locator(".surface"), [[0.05, 0.5]]);
  await eventually(async () => /a word or two/.test(await descriptionOf(figure)));
  await press(figure, "Undo");
  await touch(
    page,
    figure.locator(".surface"),
    along(90, (s) => [0.1 + 0.8 * s - 0.05 * Math.sin(44 * s), 0.5 + 0.25 * Math.cos(44 * s)]),
  );
  await until(figure);
  assert.ok((await stated(figure, "has written"))[0] <= 8, "one unbroken line teaches it not to lift");
  const before = await pixelsOf(figure);
  await press(figure, "Write again");
  await eventually(async () => (await pixelsOf(figure)) !== before);
});

test("whatever was drawn, the writing stays inside the picture", async () => {
  const page = await openHost(`<mixture-density figure="pen" epochs="3" temperature="3"></mixture-density>`, {
    reducedMotion: "reduce",
  });
  const figure = page.locator("mixture-density");
  for (const strokes of [
    "0 0 2 0",
    "1 -0.5 1 0.5",
    "0.1 0.1 0.5 0.1;0.3 0.2 0.3 -0.2;0.1 -0.1;1.9 0 1.5 0.1",
  ]) {
    await figure.evaluate((element, strokes) => (element.strokes = strokes), strokes);
    const svg = await (await until(figure)).evaluate((element) => element.toSVG());
    const [, width, height] = /viewBox="0 0 (\d+) (\d+)"/.exec(svg).map(Number);
    const points = [...svg.matchAll(/d="([^"]*)"[^>]*stroke-width="1.70?"/g)].flatMap(([, d]) =>
      d.slice(1).split("L"),
    );
    assert.ok(points.length > 100, strokes);
    for (const [x, y] of points.map((point) => point.split(" ").map(Number)))
      assert.ok(x >= 0 && x <= width && y > 0.35 * height && y <= height, `${strokes}: ${x} ${y}`);
  }
});

test("on the fork, a finger moves the obstacle by its rim, draws steeply, and is told of a stroke too short", async () => {
  const [figure, page] = await step("fork", PHONE);
  await touch(
    page,
    figure.locator(".knob"),
    along(6, (s) => [0.5, 0.1 + 0.2 * s]),
  );
  assert.deepEqual(await figure.evaluate(({ obstacle, strokes }) => [obstacle[1] < -0.03, strokes]), [
    true,
    null,
  ]);
  await touch(
    page,
    figure.locator(".surface"),
    along(4, (s) => [0.1, 0.2 + 0.1 * s]),
  );
  await figure.getByText("too short").waitFor();
  await touch(
    page,
    figure.locator(".surface"),
    along(20, (s) => [0.1 + 0.8 * s * s, 0.5 - 0.4 * Math.sin(3 * s)]),
  );
  await figure.getByText("too short").waitFor({ state: "hidden" });
  assert.ok((await figure.getAttribute("strokes")).split(";")[1].split(" ").length > 30);
  await figure.evaluate(
    (element) => (element.strokes = Array.from({ length: 800 }, (_, n) => `${n / 800} 0.3`).join(" ")),
  );
  await figure.getByText("no room for more ink").waitFor();
});

test("each walk has new samples", async () => {
  const [figure] = await step("fork");
  const walk = async () => {
    await press(figure, "Walk");
    await figure
      .getByRole("slider", { name: /^The obstacle/ })
      .evaluate(() => new Promise((resolve) => setTimeout(resolve, 3700)));
    await drawn(figure);
    return pixelsOf(figure);
  };
  assert.notEqual(await walk(), await walk());
});

test("at the axis's lower end, a Gaussian's foot stands above its peak, and still sets σ", async () => {
  const page = await openHost(`<mixture-density figure="gradient" mixture="1 0 0.1"></mixture-density>`);
  const figure = await until(page.locator("mixture-density"));
  const [peak, foot] = ["Peak", "Foot"].map((name) => figure.getByRole("slider", { name }));
  assert.ok((await foot.boundingBox()).y < (await peak.boundingBox()).y - 30);
  await foot.press("ArrowUp");
  near((await figure.evaluate(({ mixture }) => mixture))[2], 0.105, 0.002);
});

test("on a phone the joint figure has subscripts, and a scale under each panel", async () => {
  const [figure] = await step("two-targets", { viewport: { width: 320, height: 700 } });
  const texts = [
    ...(await figure.evaluate((element) => element.toSVG())).matchAll(/>([^<>\n]+)<\/text>/g),
  ].map(([, text]) => text);
  assert.match(texts.join("|"), /full\|[\d.−]+\|[\d.−|]+\|θ₁/);
});

test("a notice lies under the plot, and can be dismissed", async () => {
  const page = await openHost(`<mixture-density points="5"></mixture-density>`, {
    reducedMotion: "reduce",
    viewport: { width: 900, height: 300 },
  });
  const figure = await until(page.locator("mixture-density"));
  const [notice, plot] = [figure.locator(".notice").first(), await figure.locator("canvas").boundingBox()];
  const text = await notice.textContent();
  assert.ok((await notice.boundingBox()).y >= plot.y + plot.height);
  await press(notice, "Dismiss this notice");
  await figure.evaluate((element) => (element.slices = [0.3]));
  await drawn(figure);
  assert.ok(!(await figure.locator(".notices").textContent()).includes(text));
});

test("the contents set the main path apart, and Reload and Back return to the step being read", async () => {
  const page = await openLesson({ viewport: { width: 360, height: 740 } });
  assert.equal(await page.locator("#contents ol").first().locator("li").count(), 10);
  const top = () => page.locator("#faults").evaluate((step) => Math.round(step.getBoundingClientRect().top));
  await until(page.locator("#demo"));
  await page
    .locator("#faults")
    .evaluate((step) =>
      scrollTo({ top: scrollY + step.getBoundingClientRect().top + 100, behavior: "instant" }),
    );
  await page.waitForFunction(() => history.state?.id === "faults");
  await page.reload();
  await eventually(async () => Math.abs((await top()) + 100) < 40);
  await page.goto(`${new URL("LICENSE", page.url())}`);
  await page.goBack();
  await eventually(async () => Math.abs((await top()) + 100) < 40);
});

test("a second finger changes no drawing, and writing stays whole on a pad of another shape", async () => {
  const page = await openHost('<mixture-density figure="pen" epochs="1">', {
    ...PHONE,
    reducedMotion: "reduce",
  });
  const figure = await until(page.locator("mixture-density"));
  const [box, device] = [
    await figure.locator(".surface").boundingBox(),
    await page.context().newCDPSession(page),
  ];
  const at = (id, x, y) => ({ id, x: box.x + x * box.width, y: box.y + y * box.height });
  const send = (type, ...touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
  await figure.locator(".surface").tap();
  await send("touchStart", at(0, 0.1, 0.1));
  await send("touchStart", at(0, 0.1, 0.1), at(1, 0.9, 0.9));
  for (const x of [0.2, 0.3, 0.4]) await send("touchMove", at(0, x, 0.1), at(1, 1 - x, 0.9));
  await send("touchEnd");
  const strokes = await figure.getAttribute("strokes");
  assert.ok(strokes.split(" ").length >= 6 && !/[-;]/.test(strokes), strokes);

  await figure.evaluate((element) => (element.strokes = "0.1 0.35 1.9 -0.35"));
  await page.setViewportSize({ width: 740, height: 360 });
  await until(figure);
  const svg = await figure.evaluate((element) => element.toSVG());
  const [top, height] = /<clipPath[^>]*><rect x="\S+" y="(\S+)" width="\S+" height="(\S+)"/
    .exec(svg)
    .slice(1)
    .map(Number);
  const [from, to] = /d="M\S+ (\S+)L\S+ (\S+)"[^>]*stroke-width="1.80?"/.exec(svg).slice(1).map(Number);
  assert.ok(from >= top && to <= top + height && to - from > 0.9 * height, `${from} ${to}`);
});

test("in full screen, More leaves most of the height to the plot", async () => {
  const page = await openHost('<mixture-density controls="full" epochs="1">', { reducedMotion: "reduce" });
  const figure = await until(page.locator("mixture-density"));
  await press(figure, "Full screen");
  await press(figure, "More");
  await drawn(figure);
  const { y, height } = await figure.locator("canvas").boundingBox();
  assert.ok(height > 350 && y + height <= 800, `${y} ${height}`);
});
