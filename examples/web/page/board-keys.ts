// The keyboard on the board. All the pieces are one stop for Tab, and the arrows move among them.

function controlsOf(row: Element): HTMLElement[] {
  return [...row.querySelectorAll<HTMLElement>("button, input")];
}

/** Where a row is entered: at the last piece, which is the smallest pick, or at the first field. */
function entryOf(controls: HTMLElement[] = []): HTMLElement | undefined {
  return controls[0] instanceof HTMLInputElement ? controls[0] : controls.at(-1);
}

export class BoardKeys {
  private lastRow = 0;

  constructor(private readonly board: HTMLElement) {
    board.addEventListener("focusin", ({ target }) => {
      if (!(target instanceof HTMLElement) || target === board) return;
      this.lastRow = this.rows().findIndex((controls) => controls.includes(target));
      this.makeStop(target);
    });
    board.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      const next = this.neighbour(event);
      next?.focus();
      if (next !== undefined) event.preventDefault();
    });
  }

  /** For a board that was drawn anew. The stop stays in its row, or goes to the nearest one with pieces. */
  restore(takesFocus: boolean): void {
    const rows = this.rows();
    const nearest = [...rows.slice(this.lastRow), ...rows.reverse()].find((controls) => controls.length > 0);
    const entry = entryOf(nearest);
    if (entry !== undefined) this.makeStop(entry);
    if (takesFocus) (entry ?? this.board).focus({ preventScroll: true });
  }

  private rows(): HTMLElement[][] {
    return [...this.board.querySelectorAll(".row")].map(controlsOf);
  }

  private makeStop(stop: HTMLElement): void {
    if (stop instanceof HTMLInputElement && this.board.querySelector("button[tabindex='0']")) return;
    const buttons = [...this.board.querySelectorAll("button")];
    const chosen = stop instanceof HTMLInputElement ? buttons[0] : stop;
    for (const button of buttons) button.tabIndex = button === chosen ? 0 : -1;
  }

  private neighbour({ key, target }: KeyboardEvent): HTMLElement | undefined {
    if (!(target instanceof HTMLElement)) return undefined;
    const rows = this.rows().filter((controls) => controls.length > 0);
    const row = rows.findIndex((controls) => controls.includes(target));
    if (key === "ArrowUp") return entryOf(rows[row - 1]) ?? target;
    if (key === "ArrowDown") return entryOf(rows[row + 1]) ?? target;
    const controls = rows[row];
    if (controls === undefined || target instanceof HTMLInputElement) return undefined;
    const place = controls.indexOf(target);
    if (key === "ArrowLeft") return controls[place - 1] ?? target;
    if (key === "ArrowRight") return controls[place + 1] ?? target;
    if (key === "Home") return controls[0];
    return key === "End" ? controls.at(-1) : undefined;
  }
}
