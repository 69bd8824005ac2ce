// Small turns of phrase.
import type { PastMove, Player, View } from "./protocol";

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sentence(text: string): string {
  return capitalised(/^$|[.?]$/.test(text) ? text : `${text}.`);
}

/** 1,234,567, also for a number that came as text. */
export function grouped(number: number | string): string {
  return BigInt(number).toLocaleString("en");
}

export function nameOf(player: Player, view: View): string {
  if (!view.hasComputer) return `Player ${String(player + 1)}`;
  return player === 0 ? "You" : "The computer";
}

/** "You win", or "The computer wins". */
export function does(player: Player, view: View, verb: string): string {
  const name = nameOf(player, view);
  return `${name} ${verb}${name === "You" ? "" : "s"}`;
}

/** "You took 2 from row 1". */
export function told(move: PastMove, view: View): string {
  const note = move.isGuess ? " (in a hurry)" : "";
  return `${nameOf(move.player, view)} ${move.words.replace(/^take/, "took").replace(/^move/, "moved")}${note}`;
}
