// The browser and the page, for the tests and the benchmark. CHROMIUM names another browser.
import { execFileSync } from "node:child_process";

export const STUDIO = new URL("../dist/brownopoly.html", import.meta.url).href;

export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
  // In the plain C locale, Chromium calls every file whose name is not ASCII "download".
  env: { ...process.env, LC_ALL: "C.UTF-8" },
};
