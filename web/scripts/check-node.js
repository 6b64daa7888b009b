// Stops a build early if Node.js is not one of the `engines` of package.json. It runs before any
// package is installed, so it reads only the two forms that stand there: ^1.2.3 and >=1.2.3.
import { readFileSync } from "fs";

const { node } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url))).engines;
const [major, minor] = process.versions.node.split(".").map(Number);

const ranges = node.split(" || ").map((range) => {
  const [from, fromMinor] = range.match(/\d+/g).map(Number);
  const isOpen = range.startsWith(">=");
  return {
    fits: major === from ? minor >= fromMinor : isOpen && major > from,
    words: `${from}.${fromMinor} or ${isOpen ? "anything later" : `a later ${from}`}`,
  };
});

if (!ranges.some(({ fits }) => fits)) {
  const wanted = ranges.map(({ words }) => words).join(", or else ");
  console.error(`The studio needs Node.js ${wanted}. This is ${process.versions.node}.`);
  process.exit(1);
}
