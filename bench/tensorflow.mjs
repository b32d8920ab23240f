// The same network in TensorFlow.js: core ops on its wasm back end, with the data kept in tensors.

import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import "@tensorflow/tfjs-core/dist/register_all_gradients.js";

/** @type {import("./peers.mjs").Peer} */
export async function tensorflow({ batches, layers, components: m, targets: c, learningRate }) {
  setWasmPaths("/bench/node_modules/@tensorflow/tfjs-backend-wasm/dist/");
  tf.enableProdMode();
  if (!(await tf.setBackend("wasm")) || !(await tf.env().getAsync("WASM_HAS_SIMD_SUPPORT")))
    throw new Error("no wasm SIMD");
  const weights = layers.map(({ w, b }) => ({
    w: tf.variable(tf.tensor2d(w, [w.length / b.length, b.length])),
    b: tf.variable(tf.tensor1d(b)),
  }));
  const tensors = batches.map(({ x, t, size }) => ({
    x: tf.tensor2d(x, [size, x.length / size]),
    t: tf.tensor3d(t, [size, 1, c]),
  }));
  const optimizer = tf.train.adam(learningRate, 0.9, 0.99);
  const constant = (c * Math.log(2 * Math.PI)) / 2;

  /** @param {{ x: tf.Tensor, t: tf.Tensor }} batch */
  const loss = ({ x, t }) => {
    let a = x;
    for (const [depth, { w, b }] of weights.entries()) {
      const sum = tf.add(tf.matMul(a, w), b);
      a = depth + 1 < weights.length ? tf.tanh(sum) : sum;
    }
    const [logits = a, mu = a, logSigma = a] = tf.split(a, [m, m * c, m * c], 1);
    const s = tf.reshape(logSigma, [-1, m, c]);
    const u = tf.mul(tf.sub(t, tf.reshape(mu, [-1, m, c])), tf.exp(tf.neg(s)));
    const logNormal = tf.sum(tf.sub(tf.mul(tf.square(u), -0.5), s), 2);
    return /** @type {tf.Scalar} */ (
      tf.neg(tf.mean(tf.logSumExp(tf.add(tf.logSoftmax(logits), logNormal), 1)))
    );
  };
  let step = 0;
  const next = () => /** @type {{ x: tf.Tensor, t: tf.Tensor }} */ (tensors[step++ % tensors.length]);
  return {
    train(count) {
      for (let i = 0; i < count; i++) optimizer.minimize(() => loss(next()));
    },
    loss: () => tf.tidy(() => Number(loss(next()).dataSync()[0])) + constant,
  };
}
