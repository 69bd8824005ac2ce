// Small turns of phrase.
import type { PastMove, Player, Rule, View } from "./protocol";

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function uncapitalised(text: string): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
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

export function titleOf(rules: Rule[]): string {
  return rules.map((rule) => rule.title).join(" + ");
}

/** The moves of a game, and how it ends. */
export function rulesInWords(rules: Rule[], isMisere: boolean): string {
  const isSum = rules.length > 1;
  const moves = new Set(rules.map((rule) => (isSum ? `In ${rule.title}, ${uncapitalised(rule.moves)}` : rule.moves)));
  return [...(isSum ? ["Move in one game of your choice."] : []), ...moves, `Whoever moves last ${isMisere ? "loses" : "wins"}.`].join(" ");
}
