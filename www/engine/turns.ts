// Ways for long work to give the page a turn.

/** Lets the page paint and answer. Unlike a timer, a message waits for no milliseconds, even in a hidden tab. */
export function nextTask(): Promise<undefined> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve(undefined);
    };
    port2.postMessage(0);
  });
}

/** Waits until the browser has made its next frame. */
export const nextPaint = (): Promise<void> => new Promise(requestAnimationFrame).then(nextTask);
