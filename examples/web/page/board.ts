// Draws the rows of a board, and reports what is touched or typed.
import { make } from "./dom";
import type { Board, DrawnRow, Picking, Row, TypedRow, View } from "./protocol";
import { capitalised, grouped } from "./words";

type Report = (picking: Picking) => void;

/** A row's element, and what brings it up to date with a new pick. */
interface Part {
  node: HTMLElement;
  update?: (row: Row, isLocked: boolean, wasTyped: boolean) => void;
}

export function rowFrame(name: string, size: string, content: HTMLElement): HTMLElement {
  const label = make("div", { class: "row-name", "aria-hidden": "true" }, capitalised(name), make("b", {}, size));
  return make("div", { class: "row", role: "group", "aria-label": `${capitalised(name)}: ${size}` }, label, content);
}

export function stillPieces(picked: boolean[], cuts: number[] = []): HTMLElement {
  const pieces = picked.flatMap((isPicked, index) => [
    ...(cuts.includes(index) ? [make("span", { class: "gap picked" })] : []),
    make("span", { class: isPicked ? "piece picked" : "piece" }),
  ]);
  return make("div", { class: "pieces still" }, ...pieces);
}

function stillRow(row: Row): HTMLElement {
  if (row.form !== "drawn") return make("div", { class: "numeral" }, grouped(row.size));
  return stillPieces(
    row.pieces.map((piece) => piece.isPicked),
    row.cuts ?? [],
  );
}

/** What a press of each piece and gap asks for. */
const pickings = new WeakMap<EventTarget, Picking>();

export function pickingOf(control: EventTarget): Picking | undefined {
  return pickings.get(control);
}

function pickButton(kind: string, label: string, picking: Picking, report: Report): HTMLElement {
  const button = make("button", { type: "button", class: kind, tabindex: "-1", "aria-label": label });
  pickings.set(button, picking);
  button.addEventListener("click", () => {
    report(picking);
  });
  return button;
}

function mark(button: HTMLElement, isPicked: boolean, isLocked: boolean): void {
  button.classList.toggle("picked", isPicked);
  button.setAttribute("aria-pressed", String(isPicked));
  button.setAttribute("aria-disabled", String(isLocked));
}

function drawnRow(row: DrawnRow, index: number, report: Report): Part {
  const node = make("div", { class: `pieces by-${row.gesture}` });
  const pieces: HTMLElement[] = [];
  const gaps = new Map<number, HTMLElement>();
  row.pieces.forEach(({ isOffered }, piece) => {
    if (row.cuts !== null && piece > 0) {
      const cutting: Picking = { action: "touch-gap", row: index, gap: piece };
      const gap = pickButton("gap", `Cut ${row.name} after ${String(piece)}`, cutting, report);
      gaps.set(piece, node.appendChild(gap));
    }
    if (row.gesture === "none") {
      node.append(make("span", { class: "piece" }));
      return;
    }
    const label =
      row.gesture === "end"
        ? `${String(row.pieces.length - piece)} from ${row.name}`
        : `Piece ${String(piece + 1)} of ${row.name}`;
    const touch: Picking = { action: "touch-piece", row: index, piece };
    const button = pickButton(isOffered ? "piece" : "piece barred", isOffered ? label : `${label}, not allowed`, touch, report);
    pieces.push(node.appendChild(button));
  });
  const update = (now: Row, isLocked: boolean): void => {
    if (now.form !== "drawn") return;
    for (const [piece, button] of pieces.entries()) mark(button, now.pieces[piece]?.isPicked ?? false, isLocked);
    for (const [gap, button] of gaps) mark(button, now.cuts?.includes(gap) ?? false, isLocked);
  };
  return { node, update };
}

function typedRow(row: TypedRow, index: number, report: Report): Part {
  const field = (label: string): HTMLInputElement =>
    make("input", { autocomplete: "off", "aria-label": `${label} from ${row.name}`, "aria-describedby": "fault" });
  const take = field("Take");
  const splitOff = field("Split off");
  take.inputMode = "numeric";
  const node = make("div", { class: "amounts" }, stillRow(row));
  if (row.take !== null) node.append(make("label", {}, "Take", take));
  if (row.splitOff !== null) node.append(make("label", {}, "Split off", splitOff));
  node.addEventListener("input", () => {
    report({ action: "type", row: index, take: take.value, splitOff: splitOff.value });
  });
  const update = (now: Row, isLocked: boolean, wasTyped: boolean): void => {
    take.readOnly = splitOff.readOnly = isLocked;
    if (now.form !== "typed" || wasTyped) return;
    take.value = now.take ?? "";
    splitOff.value = now.splitOff ?? "";
  };
  return { node, update };
}

function partFor(row: Row, index: number, report: Report): Part {
  if (row.form === "typed") return typedRow(row, index, report);
  return row.form === "drawn" && row.isPlayable ? drawnRow(row, index, report) : { node: stillRow(row) };
}

/** In a sum, each rule's name stands over its rows. */
function framed(board: Board, content: (row: Row, index: number) => HTMLElement): HTMLElement[] {
  return board.rows.flatMap((row, index) => {
    const frame = rowFrame(row.name, row.size, content(row, index));
    frame.classList.add(row.form);
    frame.classList.toggle("empty", row.form === "drawn" && row.size === "0");
    if (board.terms.length === 1 || board.rows[index - 1]?.term === row.term) return [frame];
    return [make("p", { class: "term" }, board.terms[row.term]?.title ?? ""), frame];
  });
}

export function stillBoard(board: Board): HTMLElement {
  return make("div", { class: "board small" }, ...framed(board, stillRow));
}

export class LiveBoard {
  private parts: Part[] = [];
  private shape = "";

  constructor(
    private readonly node: HTMLElement,
    private readonly report: Report,
  ) {}

  /** A new pick changes the elements in place, so that focus and typing go on. True if they are new. */
  show({ board, rules, longestRow }: View, isLocked: boolean, typedRow?: number): boolean {
    const shape = JSON.stringify([rules, board.rows.map((row) => [row.term, row.size])]);
    const isNew = shape !== this.shape;
    if (isNew) {
      this.shape = shape;
      this.parts = [];
      const rows = framed(board, (row, index) => {
        const part = partFor(row, index, this.report);
        this.parts.push(part);
        return part.node;
      });
      this.node.replaceChildren(...rows);
    }
    this.node.style.setProperty("--longest", String(Math.max(longestRow, 1)));
    this.node.classList.toggle("locked", isLocked);
    board.rows.forEach((row, index) => this.parts[index]?.update?.(row, isLocked, index === typedRow));
    return isNew;
  }
}
