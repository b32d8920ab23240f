// The slow checks that need other people's programs: tutorial hosts, package managers and other browsers.

import { join } from "node:path";
import { compile } from "./compile.mjs";
import {
  needChromium,
  needPackages,
  needSystemPackages,
  needWasmPack,
  useConda,
  usePython,
} from "./setup.mjs";
import { main, output, pageTests, ROOT, run, which } from "./shell.mjs";

/** @param {string} program */
const fromConda = (program) =>
  useConda(program, [program], `${program} is missing. Install it, or micromamba, which can get it.`);

/**
 * conda-forge's Quarto finds its helpers through the variables that activating its environment sets.
 * @param {string} folder
 */
function activate(folder) {
  const script = 'CONDA_PREFIX="$0"; for part in "$0"/etc/conda/activate.d/*.sh; do . "$part"; done; env';
  for (const [, name = "", value] of output(["bash", "-c", script, folder]).matchAll(
    /^(\w*(?:QUARTO|DENO)\w*)=(.*)$/gm,
  ))
    process.env[name] = value;
}

main(async () => {
  await compile();
  await Promise.all([needChromium(), needWasmPack(), needPackages(join(ROOT, "tests/hosts"))]);
  if (!which("firefox", "firefox-esr"))
    await needSystemPackages(["firefox-esr"], "brew install --cask firefox");
  if (!which("WebKitWebDriver") || !which("xvfb-run"))
    await needSystemPackages(
      ["webkit2gtk-driver", "xvfb", "xauth"],
      "(on Linux) install WebKitGTK's driver, and Xvfb",
    );
  if (!which("jekyll")) await needSystemPackages(["jekyll"], "gem install jekyll");
  if (!which("soffice")) await needSystemPackages(["libreoffice-calc"], "brew install --cask libreoffice");
  if (!which("Rscript")) await needSystemPackages(["r-base-core"], "brew install r");
  for (const program of ["mdbook", "hugo", "geckodriver", "actionlint"].filter((program) => !which(program)))
    await fromConda(program);
  if (!which("quarto")) activate(await fromConda("quarto"));
  // PyPI's PyTorch for Linux brings gigabytes of CUDA with it.
  const advice =
    "PyTorch is missing. Set TORCH_PYTHON to a Python that has it, pandas, ipykernel, anywidget and narwhals, or install micromamba.";
  process.env.TORCH_PYTHON ??= join(
    await useConda(
      "pytorch-notebook",
      ["pytorch-cpu", "pandas", "ipykernel", "anywidget", "narwhals"],
      advice,
    ),
    "bin/python",
  );
  await usePython("tests/hosts/python.txt");
  run(pageTests("hosts", ...process.argv.slice(2)));
});
