// Reload and Back return to the step that was being read. The browser's own memory is in pixels, and the page's
// height changes as its figures take their sizes.

/** A pause in scrolling that is this long, in milliseconds, is a place to remember. */
const PAUSE = 100;

interface Place {
  id: string;
  /** Where the top of that step stood in the window. */
  top: number;
}

function remember(): void {
  const steps = [...document.querySelectorAll("#demo, main > section[id]")];
  const step = steps.findLast((step) => step.getBoundingClientRect().top < innerHeight / 2) ?? steps[0];
  if (step) history.replaceState({ id: step.id, top: step.getBoundingClientRect().top } satisfies Place, "");
}

function restore(place: Place | null): void {
  const step = place && document.getElementById(place.id);
  if (step) scrollTo({ top: scrollY + step.getBoundingClientRect().top - place.top, behavior: "instant" });
}

export function keepPlace(): void {
  const place: Place | null = history.state;
  let timer: ReturnType<typeof setTimeout> | undefined;
  history.scrollRestoration = "manual";
  // The figures measure themselves in the first frame.
  if (place) requestAnimationFrame(() => requestAnimationFrame(() => restore(place)));
  addEventListener("popstate", ({ state }) => requestAnimationFrame(() => restore(state)));
  addEventListener("click", ({ target }) => (target as Element).closest("a[href]") && remember());
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(remember, PAUSE);
  });
}
