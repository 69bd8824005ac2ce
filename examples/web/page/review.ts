// The list of moves, and after a game the move at which it was lost.
import { stillBoard } from "./board";
import { make, onPress } from "./dom";
import type { Scene } from "./match";
import { nameOf, told } from "./words";

export function historyOf({ view, turningPoint }: Scene): HTMLElement[] {
  return view.history.map((move, number) => {
    const item = make("li", {}, told(move, view));
    if (number === turningPoint?.number) item.append(" ", make("mark", {}, "lost here"));
    return item;
  });
}

export function reviewOf({ view, turningPoint }: Scene, goBack: (number: number) => void): HTMLElement[] {
  if (view.winner === null || turningPoint === undefined || view.history.length === 0) return [];
  const mistake = turningPoint === null ? undefined : view.history[turningPoint.number];
  if (turningPoint === null || mistake === undefined) {
    const winner = nameOf(view.winner, view).replace(/^(You|The)/, (word) => word.toLowerCase());
    return [
      make("h3", {}, "Decided from the start"),
      make("p", {}, `The first position was a win for ${winner}, and no move ever gave that away.`),
    ];
  }
  const nodes = [
    make("h3", {}, `${nameOf(mistake.player, view)} lost the game at move ${String(turningPoint.number + 1)}`),
    stillBoard(turningPoint.board),
    make("p", {}, `${told(mistake, view)}. The way to win was to ${turningPoint.better}.`),
  ];
  if (!turningPoint.canGoBack) return nodes;
  const button = make("button", { type: "button" }, "Go back to that move");
  onPress(button, () => {
    goBack(turningPoint.number);
  });
  return [...nodes, button];
}
