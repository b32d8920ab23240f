// The worker's side. Its first message is the wasm, and it answers every message once, in order.

import { startEngine } from "../engine/wasm.js";
import { type Request, Runner } from "./runner.js";

const runner = new Runner();

self.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
  self.onmessage = ({ data }: MessageEvent<Request>) => postMessage(runner.handle(data));
  startEngine(data).then(
    () => postMessage(true),
    () => postMessage(false),
  );
};
