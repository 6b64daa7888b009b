// Packs the WebAssembly module for the page, and has it write the declarations of its own JSON
// and the gallery.
import { readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";

import { declarations, initSync } from "../generated/engine.js";

const module = readFileSync("generated/engine_bg.wasm");
initSync({ module });
writeFileSync("generated/types.ts", declarations());
const { gallery } = await import("./gallery.js");
writeFileSync("generated/gallery.json", JSON.stringify(gallery()));

// Brotli makes the module a third smaller than gzip does. Not every browser unpacks it, so the page
// brings a decoder along.
const params = { [constants.BROTLI_PARAM_QUALITY]: 10, [constants.BROTLI_PARAM_LGWIN]: 24 };
writeFileSync("generated/engine.txt", brotliCompressSync(module, { params }).toString("base64"));
const decoder = readFileSync(new URL(import.meta.resolve("brotli-dec-wasm/web/bg.wasm")));
writeFileSync("generated/decoder.txt", gzipSync(decoder, { level: 9 }).toString("base64"));
