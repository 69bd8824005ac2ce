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

/** "You take 2", or "The computer takes 2". */
export function does(player: Player, view: View, words: string): string {
  const name = nameOf(player, view);
  return `${name} ${name === "You" ? words : words.replace(/^\w+/, "$&s")}`;
}

export function told(move: PastMove, view: View): string {
  const note = move.isGuess ? " (in a hurry)" : "";
  return does(move.player, view, move.words) + note;
}
