// Reload and Back return to the step that was being read. The browser's own memory is in pixels, and the page's
// height changes as its figures take their sizes.

/** A pause in scrolling that is this long, in milliseconds, is a place to remember. */
const PAUSE = 100;

interface Place {
  id: string;
  /** Where the top of that step stood in the window. */
  top: number;
}

function placeNow(): Place | null {
  const steps = [...document.querySelectorAll("#demo, main > section[id]")];
  const step = steps.findLast((step) => step.getBoundingClientRect().top < innerHeight / 2) ?? steps[0];
  return step ? { id: step.id, top: step.getBoundingClientRect().top } : null;
}

const remember = () => history.replaceState(placeNow(), "");

function restore(place: Place | null): void {
  const step = place && document.getElementById(place.id);
  if (step) scrollTo({ top: scrollY + step.getBoundingClientRect().top - place.top, behavior: "instant" });
}

/** The text comes before the figures, whose heights it only guesses. The reader stays in place when they arrive. */
async function holdPlace(): Promise<void> {
  let place: Place | null = history.state ?? { id: location.hash.slice(1), top: 0 };
  restore(place);
  let position = scrollY;
  const follow = () => {
    if (scrollY !== position) place = placeNow();
    position = scrollY;
  };
  addEventListener("scroll", follow);
  await customElements.whenDefined("mixture-density");
  removeEventListener("scroll", follow);
  // The figures have measured themselves, or do so in the next frame.
  restore(place);
  requestAnimationFrame(() => requestAnimationFrame(() => restore(place)));
}

export function keepPlace(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  history.scrollRestoration = "manual";
  void holdPlace();
  addEventListener("popstate", ({ state }) => requestAnimationFrame(() => restore(state)));
  addEventListener("click", ({ target }) => (target as Element).closest("a[href]") && remember());
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(remember, PAUSE);
  });
}
