import { spawnSync } from "node:child_process";

/**
 * Runs a script on one core with $PYTHON, and gives each line of JSON that it prints.
 * If the script fails, as it does without its packages, this says why and the benchmark goes on.
 * @param {string[]} command
 * @param {object} [input] Given as JSON on the standard input.
 * @returns {any[]}
 */
export function python(command, input) {
  const { stdout, stderr, status, error } = spawnSync(process.env.PYTHON ?? "python3", command, {
    env: { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" },
    input: JSON.stringify(input ?? null),
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (status !== 0)
    console.error(`${command[0]} is left out: ${stderr?.trim().split("\n").at(-1) || error || status}`);
  return (stdout ?? "")
    .split("\n")
    .filter((line) => /^[[{]/.test(line))
    .map((line) => JSON.parse(line));
}
