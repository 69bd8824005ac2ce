// Draws a game as it stands, and hands the presses of its buttons to the match.
import { LiveBoard, rowFrame, stillPieces } from "./board";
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

// Enter makes the move. On a piece that is not picked it first picks, as on any button.
const keys = new BoardKeys(
  boardNode,
  () => {
    const plays = document.activeElement?.matches("input, .picked") ?? false;
    if (plays) match.play();
    return plays;
  },
  () => {
    match.putBack();
  },
);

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
    if (row.form === "typed") ways.add("Type how many to take from a large row.");
    if (row.form !== "drawn") continue;
    if (row.gesture === "end") ways.add("Pick a piece to take it and all after it.");
    if (row.gesture === "run") ways.add("Pick neighbouring pieces anywhere in a row.");
    if (row.cuts !== null) ways.add("Pick a gap to cut the row there.");
  }
  if (terms.some((term) => term.spansRows)) ways.add("One move may take from more than one row.");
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

/** A wide table stays scrolled as far as it was. */
function drawLesson(scene: Scene): void {
  const { title, nodes } = lessonOf(scene);
  const left = document.querySelector(".scrolling")?.scrollLeft;
  setText(byId("lesson-title"), title);
  byId("lesson").replaceChildren(...nodes);
  document.querySelector(".scrolling")?.scrollTo({ left });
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

  const isNewBoard = board.show(view.board, !mayMove, scene.typedRow);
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

  setText(byId("make-move"), capitalised(move ?? (view.winner === null ? "pick a move" : "game over")));
  enable(byId("make-move"), move !== null);
  enable(byId("hint"), mayMove);
  enable(byId("undo"), view.canUndo);
  byId("make-move").hidden = scene.isPaused ?? false;
  byId("hurry").hidden = !scene.isPaused;

  drawLesson(scene);
  byId("history").replaceChildren(...historyOf(scene));
  byId("history").scrollTop = byId("history").scrollHeight;
  byId("review").replaceChildren(
    ...reviewOf(scene, (number) => {
      match.goBack({ action: "go-back", number });
    }),
  );

  // If what had the focus has gone, it goes to the board.
  const hasLostFocus = focused instanceof HTMLElement && focused !== document.body && focused.offsetParent === null;
  if (isNewBoard || hasLostFocus) keys.restore(hasLostFocus);
}

onPress(byId("make-move"), () => {
  match.play();
});
onPress(byId("hint"), () => {
  match.hint();
});
onPress(byId("undo"), () => {
  match.goBack({ action: "undo" });
});
onPress(byId("hurry"), () => {
  match.hurry();
});
onPress(byId("cancel-play"), () => {
  match.cancel();
  byId(byId("hurry").hidden ? "hint" : "hurry").focus();
});
