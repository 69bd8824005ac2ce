// Runs the engine away from the page, so that long work never freezes it.
import type { FromWorker, ToWorker } from "./protocol";
import { type Ask, loadEngine } from "./wasm";

function tell(message: FromWorker): void {
  postMessage(message);
}

async function unpack(packed: string): Promise<Ask> {
  const compressed = new Response(Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0)));
  const code = new Response(compressed.body?.pipeThrough(new DecompressionStream("gzip")));
  return loadEngine(await code.arrayBuffer(), (progress) => {
    tell({ progress });
  });
}

let engine: Promise<Ask>;

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if ("packed" in data) {
    engine = unpack(data.packed);
    return;
  }
  engine
    .then((ask) => {
      tell(ask(data.request));
    })
    .catch((fault: unknown) => {
      tell({ crash: String(fault) });
    });
});
