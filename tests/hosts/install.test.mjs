// The package and the crate, installed outside the checkout. Git installs take the last commit.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packaged, ROOT } from "../../scripts/shell.mjs";
import { newPage, test, until } from "../support/browser.mjs";
import { run, scratch, served } from "./scratch.mjs";

const GIT = pathToFileURL(ROOT).href.replace(/\/$/, "");

const NPM_SOURCES = {
  "a tarball": (folder) => {
    run(ROOT, "npm", "pack", "--pack-destination", folder);
    return `./${readdirSync(folder).find((name) => name.endsWith(".tgz"))}`;
  },
  "a git URL": () => `git+${GIT}`,
};

for (const [name, source] of Object.entries(NPM_SOURCES)) {
  test(`from ${name}, the package compiles under strict TypeScript, fits in Node and trains in a page`, async () => {
    const folder = scratch();
    writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
    run(folder, "npm", "install", source(folder));
    cpSync(join(ROOT, "tests/hosts/consumer.ts"), join(folder, "consumer.ts"));
    run(
      folder,
      ...packaged("typescript/bin/tsc"),
      "--strict",
      "--module",
      "nodenext",
      "--target",
      "es2022",
      "consumer.ts",
    );
    assert.equal(run(folder, process.execPath, "consumer.js"), "3");

    const script =
      '<script type="module" src="node_modules/mixture-density/dist/mixture-density.mjs"></script>';
    writeFileSync(join(folder, "index.html"), `${script}<mixture-density pace="instant"></mixture-density>`);
    const page = await newPage();
    await page.goto(await served(folder));
    await until(page.locator("mixture-density"));
  });
}

const CARGO_SOURCES = {
  "cargo package": (folder) => {
    run(ROOT, "cargo", "package", "--allow-dirty", "--no-verify", "--target-dir", folder);
    const crate = readdirSync(join(folder, "package")).find((name) => name.endsWith(".crate"));
    run(folder, "tar", "xf", `package/${crate}`);
    return `path = "${crate.replace(".crate", "")}"`;
  },
  "a git URL": () => `git = "${GIT}"`,
};

const MAIN = `use mixture_density::{Example, ExampleOptions, Options, fit, ndarray::array};
fn main() -> mixture_density::Result<()> {
    let data = Example::InverseSinusoid.generate(ExampleOptions { seed: Some(1), ..Default::default() })?;
    let model = fit(&data, Options::new().epochs(200).seed(1))?;
    Ok(println!("{}", model.predict(array![0.5].view())?.modes().nrows()))
}`;

for (const [name, source] of Object.entries(CARGO_SOURCES)) {
  test(`from ${name}, the crate fits a model with no web dependency`, () => {
    const folder = scratch();
    mkdirSync(join(folder, "src"));
    writeFileSync(join(folder, "src/main.rs"), MAIN);
    const manifest = `[package]\nname = "user"\nedition = "2024"\n[dependencies]\nmixture-density = { ${source(folder)} }\n`;
    writeFileSync(join(folder, "Cargo.toml"), manifest);
    assert.equal(run(folder, "cargo", "run", "--release"), "3");
    assert.doesNotMatch(run(folder, "cargo", "tree"), /wasm-bindgen|web-sys|js-sys/);
  });
}
