// The worker's side. Its first message is the compiled wasm, and it answers every message once, in order.
// A bare number is no answer, but a report of progress.

import { startEngine } from "../engine/wasm.js";
import { answer, buffersOf, type Call, Service } from "./service.js";

const service = new Service((share) => postMessage(share));
const reply = async ({ data }: MessageEvent<Call>) => {
  const reply = await answer(service, data);
  postMessage(reply, { transfer: buffersOf(reply) });
};
// A browser may refuse to share the wasm. The page hears of it as an error, and then does the work itself.
self.onmessageerror = () => reportError(new Error("The worker could not read a message."));
self.onmessage = ({ data }: MessageEvent<WebAssembly.Module>) => {
  self.onmessage = reply;
  startEngine(data).then(
    () => postMessage(true),
    () => postMessage(false),
  );
};
