// web/build on other people's computers. These need no browser.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";

import { expect, test } from "@playwright/test";

import { inProject } from "./studio";

/** Runs web/build as far as its first cargo, which compiles an empty crate and then ends with 42. */
function startBuild(environment: Record<string, string>) {
  const home = test.info().outputPath("my home");
  const cargo = execFileSync("which", ["cargo"]).toString().trim();
  const files = {
    "Cargo.toml":
      '[package]\nname = "empty"\nedition = "2021"\n[lib]\npath = "lib.rs"\n[workspace]',
    "lib.rs": "",
    rustup: "#!/bin/sh",
    cargo: `#!/bin/sh\n"${cargo}" check --quiet --manifest-path "$HOME/Cargo.toml" && exit 42`,
  };
  mkdirSync(home, { recursive: true });
  for (const [name, text] of Object.entries(files))
    writeFileSync(`${home}/${name}`, `${text}\n`, { mode: 0o755 });
  const env = {
    RUSTUP_HOME: `${homedir()}/.rustup`,
    ...process.env,
    HOME: home,
    CARGO_HOME: `${home}/.cargo`,
    CARGO_TARGET_DIR: `${home}/target`,
    PATH: `${home}:${process.env.PATH}`,
    ...environment,
  };
  return spawnSync(inProject("web/build"), { env, encoding: "utf8" });
}

test("the name of the home folder may have a space", () => {
  const { status, stderr } = startBuild({});
  expect(status, stderr).toBe(42);
});

test("a Node.js that is too old stops the build at once", () => {
  const on = (value: string) => {
    const script = `Object.defineProperty(process.versions, "node", { value: "${value}" })`;
    return startBuild({
      NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(script)}`,
    });
  };
  for (const version of ["18.20.8", "20.18.3", "21.7.3", "22.11.0"])
    expect(on(version).stderr).toMatch(RegExp(`needs Node.js 20.19 .* This is ${version}`));
  for (const version of ["20.19.0", "22.12.0", "24.0.0"]) expect(on(version).status).toBe(42);
});

test("the lowest Node.js is the one that the bundler needs", () => {
  const engines = (folder: string) =>
    JSON.parse(readFileSync(inProject(`${folder}/package.json`), "utf8")).engines;
  expect(engines("web")).toEqual(engines("web/node_modules/vite"));
});
