// The same network in jax-js on its wasm back end, with the gradient and Adam in one jitted step.

import { defaultDevice, grad, init, jit, nn, numpy as np } from "@jax-js/jax";

/** @type {import("./peers.mjs").Peer} */
export async function jax({ batches, layers, components: m, targets: c, learningRate }) {
  await init("wasm");
  defaultDevice("wasm");
  /** @type {(values: Float32Array, shape: number[]) => np.Array} */
  const array = (values, shape) => np.array(new Float32Array(values)).reshape(shape);
  /** @type {(list: np.Array[], i: number) => np.Array} */
  const item = (list, i) => /** @type {np.Array} */ (list[i]);
  const data = batches.map(({ x, t, size }) => [array(x, [size, x.length / size]), array(t, [size, 1, c])]);
  const weights = layers.flatMap(({ w, b }) => [
    array(w, [w.length / b.length, b.length]),
    array(b, [b.length]),
  ]);

  /** @type {(parameters: np.Array[], x: np.Array, t: np.Array) => np.Array} */
  const loss = (parameters, x, t) => {
    let a = x;
    for (let i = 0; i < parameters.length; i += 2) {
      a = np.matmul(a, item(parameters, i)).add(item(parameters, i + 1));
      if (i + 2 < parameters.length) a = np.tanh(a);
    }
    const logits = a.ref.slice([], [0, m]);
    const mu = a.ref.slice([], [m, m + m * c]).reshape([-1, m, c]);
    const s = a.slice([], [m + m * c, m + 2 * m * c]).reshape([-1, m, c]);
    const u = t.sub(mu).mul(np.exp(s.ref.neg()));
    const logNormal = np.square(u).mul(-0.5).sub(s).sum(2);
    return nn.logsumexp(nn.logSoftmax(logits).add(logNormal), 1).mean().neg();
  };

  /** @type {(state: np.Array[][], x: np.Array, t: np.Array, rate: np.Array) => np.Array[][]} */
  const update = ([w = [], mean = [], square = []], x, t, rate) => {
    const g = grad(loss)(
      w.map((one) => one.ref),
      x,
      t,
    );
    const means = mean.map((one, i) => one.mul(0.9).add(item(g, i).ref.mul(0.1)));
    const squares = square.map((one, i) => one.mul(0.99).add(np.square(item(g, i)).mul(0.01)));
    const moved = w.map((one, i) =>
      one.sub(
        item(means, i)
          .ref.mul(rate.ref)
          .div(np.sqrt(item(squares, i).ref).add(1e-8)),
      ),
    );
    rate.dispose();
    return [moved, means, squares];
  };
  const compiled = jit(update);
  const zeros = () => weights.map((one) => np.zeros(one.shape));
  let [state, step] = [[weights, zeros(), zeros()], 0];
  const next = () => /** @type {[np.Array, np.Array]} */ (data[step++ % data.length]?.map((one) => one.ref));
  return {
    train(count) {
      for (let i = 0; i < count; i++) {
        const [x, t] = next();
        state = compiled(
          state,
          x,
          t,
          np.array((learningRate * Math.sqrt(1 - 0.99 ** step)) / (1 - 0.9 ** step)),
        );
      }
      // Reading a weight waits for any work that is still queued.
      state[0]?.[0]?.ref.dataSync();
    },
    loss: () =>
      Number(loss(state[0]?.map((one) => one.ref) ?? [], ...next()).js()) + (c * Math.log(2 * Math.PI)) / 2,
  };
}
