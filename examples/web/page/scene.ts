// Draws a game as it stands, and hands the presses of its buttons to the match.
import { LiveBoard, pickingOf, rowFrame, stillPieces } from "./board";
import { BoardKeys } from "./board-keys";
import { byId, enable, onPress, setText } from "./dom";
import { Engine } from "./engine";
import { lessonOf, verdict } from "./lesson";
import { Match, type Scene } from "./match";
import type { Board, View } from "./protocol";
import { historyOf, reviewOf } from "./review";
import { capitalised, does, nameOf, sentence, told } from "./words";

const boardNode = byId("board");

export const match = new Match(new Engine(byId("play-progress")), draw);

const board = new LiveBoard(boardNode, (picking) => {
  match.pick(picking);
});

const keys = new BoardKeys(boardNode);

function resultOf(view: View): string {
  if (view.winner === null) return "";
  return does(view.winner, view, "win") + (view.hasComputer && view.winner === 1 ? "." : "!");
}

function statusOf({ view, isPaused }: Scene): string {
  if (view.winner !== null) return `There is no move ${view.history.length === 0 ? "to make" : "left"}. ${resultOf(view)}`;
  if (view.isComputersTurn) return isPaused ? "The computer has stopped thinking." : "The computer is thinking…";
  return view.hasComputer ? "Your move." : `${nameOf(view.player, view)} to move.`;
}

function instructionsFor({ rows, terms }: Board): string {
  const ways = new Set<string>();
  for (const row of rows.filter((each) => each.isPlayable)) {
    if (row.form === "typed" && row.take !== null) ways.add("Type how many to take from a large row.");
    if (row.form === "typed" && row.splitOff !== null) ways.add("To split a large row, type the size of a part.");
    if (row.form !== "drawn") continue;
    const canTake = row.pieces.some((piece) => piece.isOffered);
    if (canTake && row.gesture === "end") ways.add("Pick a piece to take it and all after it.");
    if (canTake && row.gesture === "run") ways.add("Pick neighbouring pieces anywhere in a row.");
    if (row.cuts !== null) ways.add("Pick a gap to cut the row there.");
  }
  if (terms.some((term) => term.spansRows)) ways.add("Pick in each row that the move takes from.");
  return [...ways].join(" ");
}

/** The two rows under the pile, as in NIM.BAS. */
function takenRows(view: View): HTMLElement[] {
  const owners = view.hasComputer ? ["yours", "computer’s"] : ["player 1", "player 2"];
  return (view.taken ?? []).map((count, player) =>
    rowFrame(owners[player] ?? "", String(count), stillPieces(Array<boolean>(count).fill(false))),
  );
}

/** For a screen reader: the last move, the rows that it left, and who is to move. */
function news(scene: Scene): string {
  const { view } = scene;
  const last = view.history.at(-1);
  const rows = view.board.rows.map((row) => row.size).join(", ");
  return `${last ? sentence(told(last, view)) : ""} On the board: ${rows}. ${statusOf(scene)}`.trim();
}

/** A wide table stays scrolled as far as it was, unless that hides its first column that is out of balance. */
function drawLesson(scene: Scene): void {
  const { title, nodes } = lessonOf(scene);
  const left = document.querySelector(".scrolling")?.scrollLeft;
  setText(byId("lesson-title"), title);
  byId("lesson").replaceChildren(...nodes);
  const table = document.querySelector(".scrolling");
  if (table === null) return;
  table.scrollTo({ left });
  const column = table.querySelector(".unbalanced")?.getBoundingClientRect();
  const from = table.querySelector("tbody th")?.getBoundingClientRect().right ?? 0;
  if (column && (column.left < from || column.right > table.getBoundingClientRect().right)) {
    table.scrollBy({ left: column.left - from });
  }
}

/** The list shows the move that lost the game, or else the last. */
function drawHistory(scene: Scene): void {
  const list = byId("history");
  list.replaceChildren(...historyOf(scene));
  const marked = list.querySelector<HTMLElement>("li:has(mark)");
  list.scrollTop = marked === null ? list.scrollHeight : marked.offsetTop - list.clientHeight / 2;
}

/** The last move and, until a person has made one, how to pick. */
function remarksOn(view: View): string {
  const last = view.history.at(-1);
  const isNewcomer = !view.canUndo && !view.isComputersTurn && view.winner === null;
  return `${last ? sentence(told(last, view)) : ""} ${isNewcomer ? instructionsFor(view.board) : ""}`;
}

function draw(scene: Scene): void {
  const { view } = scene;
  const focused = document.activeElement;
  const mayMove = view.winner === null && !view.isComputersTurn;
  const move = mayMove ? view.move : null;

  const isNewBoard = board.show(view, !mayMove, scene.typedRow);
  byId("taken").replaceChildren(...takenRows(view));
  byId("game").classList.toggle("faulty", view.fault !== "");
  setText(byId("status"), statusOf(scene));
  byId("game").classList.toggle("over", view.winner !== null);
  setText(byId("result"), resultOf(view));
  setText(byId("last-move"), remarksOn(view));
  setText(byId("news"), news(scene));
  setText(byId("pick-news"), move === null ? "" : `Picked: ${move}. ${byId("learn").matches("[open]") ? verdict(view) : ""}`);
  setText(byId("fault"), sentence(view.fault));
  setText(byId("note"), scene.note ?? "");

  setText(byId("move-words"), capitalised(move ?? (view.winner === null ? "pick a move" : "game over")));
  enable(byId("make-move"), move !== null);
  enable(byId("hint"), mayMove);
  enable(byId("undo"), view.canUndo);
  byId("make-move").hidden = scene.isPaused ?? false;
  byId("hurry").hidden = !scene.isPaused;

  drawLesson(scene);
  drawHistory(scene);
  byId("review").replaceChildren(
    ...reviewOf(scene, (number) => {
      match.goBackTo(number);
    }),
  );

  // If what had the focus has gone, it goes to the board.
  const hasLostFocus = focused instanceof HTMLElement && focused !== document.body && focused.offsetParent === null;
  if (isNewBoard || hasLostFocus) keys.restore(hasLostFocus);
}

byId("game").addEventListener("keydown", (event) => {
  const { key, target, repeat, altKey, ctrlKey, metaKey } = event;
  if (altKey || ctrlKey || metaKey || !(target instanceof Node)) return;
  if (key === "Escape") match.putBack();
  if (key !== "Enter") return;
  // On the board Enter makes the move. Only if nothing is picked does it pick, as on any button.
  const isOnBoard = boardNode.contains(target);
  if (isOnBoard || repeat) event.preventDefault();
  if (isOnBoard && !repeat) match.play(pickingOf(target));
});

// It may be pressed before the pick that enables it has been drawn.
byId("make-move").addEventListener("click", () => {
  match.play();
});
onPress(byId("hint"), () => {
  match.hint();
  byId("make-move").focus();
});
onPress(byId("undo"), () => {
  match.undo();
});
onPress(byId("hurry"), () => {
  match.hurry();
});
onPress(byId("cancel-play"), () => {
  match.cancel();
  byId(byId("hurry").hidden ? "hint" : "hurry").focus();
});
