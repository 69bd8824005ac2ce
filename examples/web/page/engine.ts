// The page's end of a worker. It shows the progress of long work, and cancels it.
import { element } from "./dom";
import type { Answer, FromWorker, Request, ToWorker } from "./protocol";

// tools/assemble.ts fills these in.
declare const WORKER_SOURCE: string;
declare const PACKED_ENGINE: string;

/** The engine's refusal, with the name of the field at fault if there is one. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly field: string | null = null,
  ) {
    super(message);
  }
}

export class Cancelled extends Error {}

/** Work that ends sooner shows no progress, which would only flicker. */
const patienceMs = 300;
/** Any other request is more likely waiting for the worker to start, until it reports progress. */
const longActions: Request["action"][] = ["think", "hint", "review", "explore"];
const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** Answers one request at a time. */
export class Engine {
  private worker: Worker | undefined;
  private abandon: ((why: Error) => void) | undefined;
  private readonly bar: HTMLProgressElement;

  /** `panel` holds a progress bar, and is shown during long work. */
  constructor(private readonly panel: HTMLElement) {
    this.bar = element("progress", HTMLProgressElement, panel);
  }

  /** Cancels any request before it. Rejects with `Refusal` or `Cancelled`. */
  async ask<Asked extends Request>(request: Asked, signal?: AbortSignal): Promise<Answer<Asked>> {
    signal?.throwIfAborted();
    this.cancel();
    signal?.addEventListener("abort", this.cancel);
    const worker = (this.worker ??= startWorker());
    let isLate = false;
    const timer = setTimeout(() => {
      isLate = true;
      this.panel.hidden = !longActions.includes(request.action);
    }, patienceMs);
    this.bar.removeAttribute("value");
    return new Promise((resolve, reject) => {
      const finish = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", this.cancel);
        this.panel.hidden = true;
        this.abandon = undefined;
      };
      this.abandon = (why) => {
        worker.onmessage = worker.onerror = null;
        worker.terminate();
        this.worker = undefined;
        finish();
        reject(why);
      };
      const crash = (cause: string): void => this.abandon?.(new Refusal(`the engine could not run (${cause})`));
      worker.onerror = (event) => {
        crash(event.message);
      };
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("progress" in data) {
          this.bar.value = data.progress;
          this.panel.hidden = !isLate;
        } else if ("crash" in data) {
          crash(data.crash);
        } else {
          finish();
          if ("error" in data) reject(new Refusal(data.error, data.field));
          else resolve(data.answer as Answer<Asked>);
        }
      };
      worker.postMessage({ request } satisfies ToWorker);
    });
  }

  /** A busy worker reads no messages, so it is ended, and the next request starts another. */
  readonly cancel = (): void => {
    this.abandon?.(new Cancelled());
  };
}

function startWorker(): Worker {
  const worker = new Worker(workerAddress);
  worker.postMessage({ packed: PACKED_ENGINE } satisfies ToWorker);
  return worker;
}
