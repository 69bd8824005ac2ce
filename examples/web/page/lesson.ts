// Draws the table of binary blocks, and puts the engine's verdict into words.
import { type Child, make, spoken } from "./dom";
import type { Scene } from "./match";
import type { BlockTable, Lesson, Line, Quotient, View } from "./protocol";
import { capitalised, does, grouped } from "./words";

function lineHeading(line: Line): HTMLElement {
  return make("th", { scope: "row" }, line.size === null ? line.name : capitalised(line.name));
}

/** A long number loses its middle, or it would push the blocks out of sight. */
function numberCell(number: string | null): HTMLElement {
  const full = grouped(number ?? 0);
  return make("td", { title: full }, full.length > 11 ? `${full.slice(0, full.indexOf(","))},…${full.slice(-4)}` : full);
}

/** From text such as "ab^2". */
function elementCell(name: string): HTMLElement {
  return make("td", {}, ...name.split(/\^(\d+)/).map((part, index) => (index % 2 === 1 ? make("sup", {}, part) : part)));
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
  if (head.length > 7) table.createCaption().append("A wide table scrolls sideways.");
  return make("div", { class: "scrolling", role: "group", tabindex: "0", "aria-label": label }, table);
}

/** In Nim a row's value is its size, and one column does for both. */
function valuesAreSizes({ lines }: BlockTable): boolean {
  return lines.every((line) => line.size === line.value);
}

function blockTable(table: BlockTable): HTMLElement {
  const { lines, columns } = table;
  const showsSize = lines.some((line) => line.size !== null);
  const showsValue = !valuesAreSizes(table);
  const numbers = [...(showsSize ? ["Size"] : []), ...(showsValue ? ["Value"] : [])];
  const blockSize = (power: number): Child[] =>
    power < 10 ? [String(2 ** power)] : ["2", spoken(" to the "), make("sup", {}, String(power))];
  const marked = (cell: HTMLElement, column: number): HTMLElement => {
    cell.classList.add("column");
    cell.classList.toggle("odd", columns[column]?.isOdd ?? false);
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
  const foot = columns.map(({ count, isOdd }, column) =>
    marked(make("td", {}, String(count), " ", make("small", {}, isOdd ? "odd" : "even")), column),
  );
  return scrolling("Binary blocks", [...numbers.map((name) => heading(name)), ...head], body, [
    make("th", { scope: "row", colspan: String(1 + numbers.length) }, "Blocks"),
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

const evenColumns = "To win, leave an even number of blocks in every column.";

const methodWords: Record<Lesson["method"], string> = {
  "nim-sum": evenColumns,
  bouton: evenColumns,
  quotient:
    "When the last move loses, binary blocks do not decide this game. Each row stands for an element of its " +
    "misère quotient, a kind of multiplication table, and their product decides.",
  "closed-form": "This game is not a sum of its rows, so it has no table of blocks. A theorem of its own decides.",
  search: "No table of blocks decides this game. The engine has searched the positions that can follow.",
};

function stageWords(stage: NonNullable<Lesson["stage"]>, unit: string): HTMLElement {
  const oddOnes = "leave an odd number of ones, so that the other player has to make the last move.";
  const words: Record<typeof stage, [string, string]> = {
    "before-switch": ["The last move loses.", `That changes nothing until only one ${unit} is above 1.`],
    switch: ["The switch!", `From here the winning move leaves no ${unit} above 1, and there the rule turns round: ${oddOnes}`],
    "after-switch": ["After the switch.", `No ${unit} is above 1, so the rule has turned round: ${oddOnes}`],
  };
  const [title, text] = words[stage];
  return make("p", { class: `stage ${stage}` }, make("b", {}, title), ` ${text}`);
}

/** Who wins, now or after the move that is picked. */
export function verdict(view: View): string {
  if (view.winner !== null || view.lesson === null) return "";
  const wins = view.lesson.moverWins;
  if (view.move !== null) return wins ? "This move loses against best play." : "This move wins.";
  return wins ? `${does(view.player, view, "win")} with best play.` : `${does(view.player, view, "lose")} against best play.`;
}

function adviceFor({ method, table, stage, losingSizes }: Lesson, isMisere: boolean): HTMLElement[] {
  if (table === null) return [make("p", {}, methodWords[method])];
  if (losingSizes !== null) {
    const value = isMisere ? "1, as the last move loses" : "0";
    const goal = make("p", {}, `Each size of the pile has a Grundy value. To win, leave a size whose value is ${value}.`);
    const sizes = make("p", { class: "stage" }, make("b", {}, "Losing sizes:"), ` ${losingSizes.join(", ")}`);
    return losingSizes.length === 0 ? [goal] : [goal, sizes];
  }
  const isNim = valuesAreSizes(table);
  const subject = table.lines.some((line) => line.size === null) ? "game" : "row";
  const cutting = isNim ? "Each row is" : `Each ${subject} plays like a Nim heap of its Grundy value, which is`;
  const goal = stage === "switch" || stage === "after-switch" ? "" : methodWords[method];
  const advice = make("p", {}, `${cutting} cut into blocks of 1, 2, 4, 8 and so on. ${goal}`);
  return stage === null ? [advice] : [advice, stageWords(stage, isNim ? "row" : "value")];
}

function explained(lesson: Lesson, verdictWords: string, isGood: boolean, isMisere: boolean): HTMLElement[] {
  return [
    ...(lesson.table === null ? [] : [blockTable(lesson.table)]),
    ...(lesson.quotient === null ? [] : [quotientTable(lesson.quotient)]),
    make("p", { class: isGood ? "verdict good" : "verdict bad" }, verdictWords),
    ...adviceFor(lesson, isMisere),
  ];
}

/** Of the picked move or the position or, once a game is over, of the move that lost it. */
export function lessonOf({ view, turningPoint }: Scene): { title: string; nodes: HTMLElement[] } {
  if (turningPoint?.lesson) {
    const title = `After move ${String(turningPoint.number + 1)}`;
    return { title, nodes: explained(turningPoint.lesson, "This move gave the game away.", false, view.isMisere) };
  }
  const title = view.move === null ? "The position now" : "After this move";
  if (view.lesson === null) {
    return { title, nodes: [make("p", {}, "This position is too large to solve at a glance. Hint works on it for longer.")] };
  }
  const isGood = view.lesson.moverWins === (view.move === null);
  return { title, nodes: explained(view.lesson, verdict(view), isGood, view.isMisere) };
}
