// The course of a game: it sends the players' actions to the engine in order, and lets the computer reply.
import { Cancelled, type Engine, Refusal } from "./engine";
import type { Action, Picking, Setup, TurningPoint, View } from "./protocol";

export interface Scene {
  view: View;
  /** What came of the last action, where the view does not tell. */
  note?: string;
  /** Whether the computer was stopped, and waits to be told to move. */
  isPaused?: boolean;
  /** The row whose fields this view answers. They keep what was typed. */
  typedRow?: number;
  /** Undefined until a finished game has been reviewed. */
  turningPoint?: TurningPoint | null;
}

/** Long enough to see one's own move made, and then the computer's pick. */
function pause(signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    setTimeout(resolve, 450);
    signal.onabort = () => {
      reject(new Cancelled());
    };
  });
}

function isPersonsTurn(view: View): boolean {
  return view.winner === null && !view.isComputersTurn;
}

export class Match {
  private scene: Scene | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  /** Stops the work that may be long: the computer's turn, a hint and a review. */
  private longWork = new AbortController();

  constructor(
    private readonly engine: Engine,
    private readonly draw: (scene: Scene) => void,
  ) {}

  /** Rejects with a `Refusal` for a set-up that cannot be played, and the game before it goes on. */
  async start(setup: Setup): Promise<View> {
    this.interrupt();
    const started = this.queue.then(async () => {
      const seed = Math.floor(Math.random() * 2 ** 53);
      const view = await this.engine.ask({ action: "start", setup, seed });
      this.show({ view });
      return view;
    });
    this.queue = started.catch(() => undefined);
    this.enqueue();
    return started;
  }

  pick(picking: Picking): void {
    this.asPerson((view) => this.sendPick(picking, view));
  }

  putBack(): void {
    this.asPerson((view) => this.send({ action: "put-back" }, view));
  }

  /** Whether a move is picked is known only once the presses before this one have been answered. */
  play(ifNothingIsPicked?: Picking): void {
    this.asPerson(async (view) => {
      if (view.move !== null) await this.send({ action: "play" }, view);
      else if (view.fault === "" && ifNothingIsPicked) await this.sendPick(ifNothingIsPicked, view);
    });
  }

  hint(): void {
    this.asPerson(async ({ record }, signal) => {
      const view = await this.engine.ask({ action: "hint", record }, signal);
      this.show({ view, note: view.move === null ? "No move wins against best play." : `Hint: ${view.move}.` });
    });
  }

  /** It does not wait for the computer to finish thinking. */
  undo(): void {
    this.interrupt();
    this.enqueue(async (view) => {
      if (view.canUndo) await this.send({ action: "undo" }, view);
    });
  }

  /** From the end of a game. */
  goBackTo(number: number): void {
    this.enqueue(async (view) => {
      if (view.winner !== null) await this.send({ action: "go-back", number }, view);
    });
  }

  cancel(): void {
    this.interrupt();
    this.engine.cancel();
    this.stopWith("Cancelled.");
  }

  hurry(): void {
    this.enqueue(async (view, signal) => {
      if (view.isComputersTurn) await this.reply(view, true, signal);
    });
  }

  private show(scene: Scene): void {
    this.draw((this.scene = scene));
  }

  private stopWith(note: string): void {
    if (this.scene) this.show({ ...this.scene, note, isPaused: this.scene.view.isComputersTurn });
  }

  private interrupt(): void {
    this.longWork.abort(new Cancelled());
    this.longWork = new AbortController();
  }

  private async send(action: Action, { record }: View, signal?: AbortSignal): Promise<View> {
    const view = await this.engine.ask({ ...action, record }, signal);
    this.show({ view });
    return view;
  }

  private async sendPick(picking: Picking, { record }: View): Promise<void> {
    const view = await this.engine.ask({ ...picking, record });
    this.show({ view, typedRow: picking.action === "type" ? picking.row : undefined });
  }

  /** `task` is dropped if a move is made before its turn comes, as it was meant for another position. */
  private asPerson(task: (view: View, signal: AbortSignal) => Promise<unknown>): void {
    if (this.scene === undefined || !isPersonsTurn(this.scene.view)) return;
    const movesMade = this.scene.view.history.length;
    this.enqueue(async (view, signal) => {
      if (isPersonsTurn(view) && view.history.length === movesMade) await task(view, signal);
    });
  }

  /** Runs `task` after those before it, and then whatever follows without a person. */
  private enqueue(task?: (view: View, signal: AbortSignal) => Promise<unknown>): void {
    const { signal } = this.longWork;
    this.queue = this.queue
      .then(async () => {
        if (this.scene === undefined) return;
        await task?.(this.scene.view, signal);
        signal.throwIfAborted();
        if (this.scene.view.isComputersTurn) await this.reply(this.scene.view, false, signal);
        if (this.scene.view.winner !== null) await this.review(this.scene.view, signal);
      })
      .catch((fault: unknown) => {
        const subject = this.scene?.view.winner === null ? "That" : "The move at which the game was lost";
        if (fault instanceof Refusal) this.stopWith(`${subject} is out of reach: ${fault.message}.`);
        else if (!(fault instanceof Cancelled)) reportError(fault);
      });
  }

  private async reply(view: View, inAHurry: boolean, signal: AbortSignal): Promise<void> {
    this.show({ view });
    await pause(signal);
    const picked = view.move === null ? await this.send({ action: "think", inAHurry }, view, signal) : view;
    await pause(signal);
    await this.send({ action: "play" }, picked);
  }

  private async review(view: View, signal: AbortSignal): Promise<void> {
    this.show({ view, turningPoint: await this.engine.ask({ action: "review", record: view.record }, signal) });
  }
}
