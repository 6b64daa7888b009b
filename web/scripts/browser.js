// The browser and the page, for the tests and the benchmark. CHROMIUM names another browser.
import { execFileSync } from "node:child_process";

export const STUDIO = new URL("../dist/brownopoly.html", import.meta.url).href;

export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
  // In the plain C locale, Chromium calls every file whose name is not ASCII "download".
  env: { ...process.env, LC_ALL: "C.UTF-8" },
};

/**
 * Runs in the page, and gives a new tab these keys just before the studio starts. Any sooner, and
 * Chromium at times loses the tab's storage at the next reload.
 * @param {Record<string, string>} keys
 */
export function startWith(keys) {
  // A tab's name outlasts a reload.
  if (location.protocol !== "file:" || window.name) return;
  window.name = "studio";
  const store = () => Object.assign(sessionStorage, keys);
  document.addEventListener("readystatechange", store, { once: true });
}
