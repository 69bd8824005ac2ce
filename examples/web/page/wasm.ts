// Calls into the WebAssembly module.
import type { Reply, Request } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  room_for_request(size: number): number;
  reply(): number;
}

export type Ask = (request: Request) => Reply;

export async function loadEngine(code: BufferSource, onProgress: (share: number) => void): Promise<Ask> {
  const notSupported = (): number => 52; // WASI's ENOSYS
  const { instance } = await WebAssembly.instantiate(code, {
    env: { report_progress: onProgress, emscripten_notify_memory_growth: () => undefined },
    // The C library links these. The engine has no files, and exits only if it crashes.
    wasi_snapshot_preview1: {
      fd_close: notSupported,
      fd_seek: notSupported,
      fd_write: notSupported,
      proc_exit: () => {
        throw new Error("it exited");
      },
    },
  });
  const engine = instance.exports as unknown as Exports;
  engine._initialize();
  // Memory that grows gets a new buffer, so no view of it is kept.
  const bytesFrom = (address: number): Uint8Array => new Uint8Array(engine.memory.buffer, address);

  return (request) => {
    const text = new TextEncoder().encode(JSON.stringify(request));
    bytesFrom(engine.room_for_request(text.length)).set(text);
    const reply = bytesFrom(engine.reply());
    return JSON.parse(new TextDecoder().decode(reply.subarray(0, reply.indexOf(0)))) as Reply;
  };
}
