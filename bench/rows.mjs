// Prints the time and memory that fitTable takes on this many rows. Each size gets a process of its own.

import { fitTable, init } from "../dist/library.mjs";

const count = Number(process.argv[2]);
const rows = Array.from({ length: count }, (_, n) => {
  const [a, b, c] = [Math.random(), Math.random(), Math.random()];
  const t = Math.sin(6 * a) + (Math.random() < b ? 1 : -1) + (n % 5) / 5 + 0.1 * Math.random();
  return { a, b, c, kind: "vwxyz"[n % 5], t };
});
await init();
const [start, before] = [performance.now(), process.memoryUsage.rss()];
await fitTable(rows, { t: "t", seed: 1 });
const [seconds, bytes] = [(performance.now() - start) / 1000, 1024 * process.resourceUsage().maxRSS - before];
console.log(
  JSON.stringify({ rows: count, seconds: +seconds.toFixed(1), "peak MB": Math.round(bytes / 1e6) }),
);
