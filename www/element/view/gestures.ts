// How pointers and keys move a handle, whatever it stands for.

import { h } from "../../common/dom.js";

/** Each key's move, in hundredths of the axis. */
const KEYS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
  PageDown: [-10, 0],
  PageUp: [10, 0],
  Home: [-1000, 0],
  End: [1000, 0],
};

/** How far a finger has to go sideways, in pixels, before it is taken to be dragging and not scrolling. */
const DRAG_THRESHOLD = 10;

/** A hand that has not drawn for this long, in milliseconds, has finished. */
const REST = 3000;

/** The last pointer to take hold of anything. Until it lets go, a palm or a second finger does nothing. */
let holder: { target: HTMLElement; id: number } | undefined;

/** A handle that the keyboard can reach and move. */
export function slider(name: string, nudge: (across: number, up: number) => void): HTMLElement {
  const onkeydown = (event: KeyboardEvent) => {
    const move = KEYS[event.key];
    if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const size = event.shiftKey ? 10 : 1;
    nudge(size * move[0], size * move[1]);
  };
  return h("div", { class: name, role: "slider", tabindex: "0", onkeydown });
}

/**
 * Calls `drag` when a pointer takes hold of `target`, and as it moves. Where a finger may also scroll the page,
 * it takes hold only once it has moved sideways or, unless `ignoresTap`, has tapped.
 */
export function draggable(
  target: HTMLElement,
  focused: HTMLElement,
  drag: (event: PointerEvent, isFirst: boolean) => void,
  { ignoresTap = false } = {},
): void {
  let undecided: PointerEvent | undefined;
  const takeHold = () => {
    if (undecided) drag(undecided, true);
    undecided = undefined;
  };
  target.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || holder?.target.hasPointerCapture(holder.id)) return;
    holder = { target, id: event.pointerId };
    // Slide shows would take the drag for a swipe.
    event.stopPropagation();
    target.setPointerCapture(event.pointerId);
    undecided = event;
    if (event.pointerType === "mouse" || getComputedStyle(event.target as Element).touchAction === "none")
      takeHold();
  });
  target.addEventListener("pointermove", (event) => {
    if (event.pointerId !== holder?.id || !target.hasPointerCapture(event.pointerId)) return;
    const { clientX = 0, clientY = 0 } = undecided ?? {};
    const across = Math.abs(event.clientX - clientX);
    const down = Math.abs(event.clientY - clientY);
    if (undecided && across < Math.max(DRAG_THRESHOLD, down)) return;
    takeHold();
    drag(event, false);
  });
  target.addEventListener("pointerup", ({ pointerId }) => {
    if (pointerId === holder?.id && !ignoresTap) takeHold();
  });
  target.addEventListener("pointercancel", ({ pointerId }) => {
    if (pointerId === holder?.id) undecided = undefined;
  });
  target.addEventListener("mousedown", (event) => {
    event.preventDefault();
    focused.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
  });
}

/**
 * A finger that draws has to go up and down, and so has one that scrolls past. So `handles` get the class "engaged"
 * only once a finger has tapped them or moved sideways on them, and lose it again when the hand has rested.
 */
export function engageOnTouch(handles: HTMLElement): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const rest = () => (timer = setTimeout(() => handles.classList.remove("engaged"), REST));
  handles.addEventListener("pointerdown", () => clearTimeout(timer), { capture: true });
  // A finger that the browser has taken for scrolling is cancelled, and never comes up.
  handles.addEventListener("pointercancel", rest);
  handles.addEventListener("pointerup", ({ pointerType }) => {
    clearTimeout(timer);
    handles.classList.toggle("engaged", pointerType !== "mouse");
    rest();
  });
}
