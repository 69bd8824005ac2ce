// assemble.ts ENGINE.wasm PAGE.html: joins the engine, the scripts and the styles into one file.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { loadEngine } from "../page/wasm";

function source(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}

/** esbuild escapes any closing tag in its output, so that is safe to inline. */
function bundle(entry: string, strings: Record<string, string> = {}): string {
  const define = Object.fromEntries(Object.entries(strings).map(([name, text]) => [name, JSON.stringify(text)]));
  const built = buildSync({ entryPoints: [source(entry)], bundle: true, minify: true, write: false, target: "es2022", define });
  return built.outputFiles.map((file) => file.text).join("");
}

const [engine, page] = process.argv.slice(2);
if (engine === undefined || page === undefined) throw new Error("usage: assemble.ts ENGINE.wasm PAGE.html");

// An import that the page does not supply must stop the build, or the page would be dead.
await loadEngine(readFileSync(engine), () => undefined);

const script = bundle("page/main.ts", {
  WORKER_SOURCE: bundle("page/worker.ts"),
  PACKED_ENGINE: gzipSync(readFileSync(engine), { level: 9 }).toString("base64"),
});
const html = readFileSync(source("page/index.html"), "utf8")
  .replace("<style></style>", () => `<style>${bundle("style/index.css")}</style>`)
  .replace("<script></script>", () => `<script>${script}</script>`);
writeFileSync(page, html);
