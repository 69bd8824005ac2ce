// Draws the table of binary blocks, and the library's advice.
import { type Child, make, spoken } from "./dom";
import type { Scene } from "./match";
import type { BlockTable, Lesson, Line, Quotient, View } from "./protocol";
import { capitalised, does, grouped, nameOf } from "./words";

function lineHeading(line: Line): HTMLElement {
  return make("th", { scope: "row" }, line.size === null ? line.name : capitalised(line.name));
}

/** A long number loses its middle, or it would push the blocks out of sight. */
function numberCell(number: string | null): HTMLElement {
  const full = grouped(number ?? 0);
  return make("td", { title: full }, full.length > 11 ? `${full.slice(0, full.indexOf(","))},…${full.slice(-4)}` : full);
}

/** From text such as "ab^2". */
function withPowers(text: string): Child[] {
  return text.split(/\^(\d+)/).map((part, index) => (index % 2 === 1 ? make("sup", {}, part) : part));
}

function elementCell(name: string): HTMLElement {
  return make("td", {}, ...withPowers(name));
}

function heading(...text: Child[]): HTMLElement {
  return make("th", { scope: "col" }, ...text);
}

function scrolling(label: string, head: Node[], body: Node[], foot: Node[]): HTMLElement {
  const table = make(
    "table",
    {},
    make("thead", {}, make("tr", {}, heading(spoken("Row")), ...head)),
    make("tbody", {}, ...body),
    make("tfoot", {}, make("tr", {}, ...foot)),
  );
  table.classList.toggle("crowded", head.length > 7);
  if (head.length > 11) table.createCaption().append("A wide table scrolls sideways.");
  return make("div", { class: "scrolling", role: "group", tabindex: "0", "aria-label": label }, table);
}

/** In Nim a row's value is its size, and one column does for both. */
function valuesAreSizes({ lines }: BlockTable): boolean {
  return lines.every((line) => line.size === line.value);
}

function blockTable(table: BlockTable): HTMLElement {
  const { lines, columns, modulus } = table;
  const showsSize = lines.some((line) => line.size !== null);
  const showsValue = !valuesAreSizes(table);
  const numbers = [...(showsSize ? ["Size"] : []), ...(showsValue ? ["Value"] : [])];
  const blockSize = (power: number): Child[] =>
    power < 10 ? [String(2 ** power)] : ["2", spoken(" to the "), make("sup", {}, String(power))];
  const marked = (cell: HTMLElement, column: number): HTMLElement => {
    cell.classList.add("column");
    cell.classList.toggle("unbalanced", columns[column]?.isBalanced === false);
    return cell;
  };
  const head = columns.map(({ power }, column) => marked(heading(spoken("Blocks of "), ...blockSize(power)), column));
  const body = lines.map((line) =>
    make(
      "tr",
      {},
      lineHeading(line),
      ...(showsSize ? [numberCell(line.size)] : []),
      ...(showsValue ? [numberCell(line.value)] : []),
      ...line.blocks.map((isThere, column) =>
        marked(make("td", {}, make("span", { class: isThere ? "block" : "no-block" }, spoken(isThere ? "1" : "0"))), column),
      ),
    ),
  );
  const remainder = (count: number): string => {
    if (modulus === 2) return count % 2 === 1 ? "odd" : "even";
    return `${String(count % modulus)} over`;
  };
  const foot = columns.map(({ count }, column) =>
    marked(make("td", {}, String(count), " ", make("small", {}, remainder(count))), column),
  );
  return scrolling("Binary blocks", [...numbers.map((name) => heading(name)), ...head], body, [
    make("th", { scope: "row" }, "Blocks"),
    ...numbers.map(() => make("td")),
    ...foot,
  ]);
}

function quotientTable({ lines, product }: Quotient): HTMLElement {
  const body = lines.map((line) =>
    make("tr", {}, lineHeading(line), numberCell(line.size), elementCell(line.element)),
  );
  return scrolling("Elements of the quotient", [heading("Size"), heading("Element")], body, [
    make("th", { scope: "row", colspan: "2" }, "Product"),
    elementCell(product),
  ]);
}

/** Who wins, now or after the move that is picked. */
export function verdict(view: View): string {
  if (view.winner !== null || view.lesson === null) return "";
  const wins = view.lesson.moverWins;
  if (view.move !== null) return wins ? "This move loses against best play." : "This move wins.";
  return wins ? `${does(view.player, view, "win")} with best play.` : `${does(view.player, view, "lose")} against best play.`;
}

function adviceFor({ advice, isSwitch }: Lesson): HTMLElement[] {
  if (advice === "") return [];
  const notice = isSwitch ? [make("b", {}, "The switch! ")] : [];
  return [make("p", { class: isSwitch ? "advice switch" : "advice" }, ...notice, ...withPowers(advice))];
}

function explained(lesson: Lesson, verdictWords: string, isGood: boolean): HTMLElement[] {
  return [
    ...(lesson.table === null ? [] : [blockTable(lesson.table)]),
    ...(lesson.quotient === null ? [] : [quotientTable(lesson.quotient)]),
    make("p", { class: isGood ? "verdict good" : "verdict bad" }, verdictWords),
    ...adviceFor(lesson),
    make("p", {}, lesson.theorem),
  ];
}

/** Of the picked move or the position. Once a game is over, of the move that lost it or else of its start. */
export function lessonOf({ view, turningPoint }: Scene): { title: string; nodes: HTMLElement[] } {
  if (turningPoint?.lesson) {
    const title = `After move ${String(turningPoint.number + 1)}`;
    return { title, nodes: explained(turningPoint.lesson, "This move gave the game away.", false) };
  }
  if (view.winner !== null) {
    const [first] = view.history;
    if (turningPoint !== null || view.lesson === null || first === undefined) {
      return { title: "", nodes: [make("p", {}, "The game is over.")] };
    }
    const words = `${nameOf(first.player, view)} started from a ${view.lesson.moverWins ? "won" : "lost"} position.`;
    return { title: "The first position", nodes: explained(view.lesson, words, view.lesson.moverWins) };
  }
  const title = view.move === null ? "The position now" : "After this move";
  if (view.lesson === null) {
    return { title, nodes: [make("p", {}, "This position is too large to solve at a glance. Hint works on it for longer.")] };
  }
  return { title, nodes: explained(view.lesson, verdict(view), view.lesson.moverWins === (view.move === null)) };
}
