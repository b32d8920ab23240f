// The order in which the lesson opens: its first text and the poster, then the first figure, and then the other steps.

import { nextPaint } from "../engine/turns.js";

/** How long each of those waits for the one before it at most, in milliseconds. */
const PATIENCE = 700;

const pause = () => new Promise((resolve) => setTimeout(resolve, PATIENCE));

/** Whether the reader is on the way to some other place than the top. */
const isGoingElsewhere = () => Boolean(location.hash || history.state || scrollY > 0);

/** Only Chromium says when an image is on the screen. Elsewhere the next frame has to do. */
const posterShown = () =>
  new Promise((resolve) => {
    if (PerformanceObserver.supportedEntryTypes.includes("element"))
      new PerformanceObserver(resolve).observe({ type: "element", buffered: true });
    else resolve(nextPaint());
  });

/** Running the figures' script keeps a phone busy for a while, so the reader first gets something to look at. */
export async function startFigures({ href }: HTMLLinkElement): Promise<void> {
  if (!isGoingElsewhere()) await Promise.race([posterShown(), pause()]);
  document.head.append(Object.assign(document.createElement("script"), { src: href }));
}

/**
 * The steps are laid out one in each frame, so that the first figure's training does not stall. They wait for that
 * figure, unless its script is slow to come. A reader who is going to one of them gets them all at once.
 */
export function openSteps(demo: HTMLElement): void {
  const closed = [...document.querySelectorAll("main > :is(section, nav)")];
  const open = (count: number) => {
    for (const step of closed.splice(0, count)) step.classList.add("opened");
  };
  const openAll = () => open(closed.length);
  const openInTurn = () => {
    open(1);
    if (closed.length > 0) requestAnimationFrame(openInTurn);
  };
  const started = new Promise((resolve) => {
    for (const type of ["progress", "error"]) demo.addEventListener(type, resolve, { once: true });
  });
  if (isGoingElsewhere()) openAll();
  void Promise.race([started, pause()]).then(openInTurn);
  for (const type of ["scroll", "keydown", "click", "beforeprint"])
    addEventListener(type, openAll, { once: true });
}
