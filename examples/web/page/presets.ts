// The games and rules that are one press away.
import { make } from "./dom";

export interface Preset<Fields> {
  title: string;
  about?: string;
  fields: Fields;
}

const usual = { first: "you", opponent: "generous:1" };

export const marienbad = { rule: "nim", heaps: "1 3 5 7", ending: "misere", ...usual, pieces: "matches" };

export const games: Preset<typeof marienbad>[] = [
  { title: "Marienbad", about: "Take any number of matches from one row.", fields: marienbad },
  {
    title: "NIM.BAS",
    about: "Take 1 to 4 coins.",
    fields: { rule: "upto:4", heaps: "23", ending: "misere", ...usual, opponent: "nim-bas", pieces: "coins" },
  },
  {
    title: "21 coins",
    about: "Take 1, 2 or 3 coins.",
    fields: { rule: "upto:3", heaps: "21", ending: "misere", ...usual, pieces: "coins" },
  },
  {
    title: "Kayles",
    about: "Knock down a pin or two neighbours.",
    fields: { rule: "kayles", heaps: "3 8", ending: "normal", ...usual, pieces: "pins" },
  },
  {
    title: "Wythoff",
    about: "Take from one row, or as many from each.",
    fields: { rule: "wythoff", heaps: "6 8", ending: "normal", ...usual, pieces: "matches" },
  },
];

export const kayles = { rule: "kayles", last: "150" };

export const sequences: Preset<typeof kayles>[] = [
  { title: "Kayles", fields: kayles },
  { title: "Dawson’s chess", fields: { rule: "dawsons-chess", last: "200" } },
  { title: "Take 2, 5 or 7", fields: { rule: "sub:2,5,7", last: "80" } },
  { title: "Take a square", fields: { rule: "sub:squares", last: "5000" } },
  { title: "Grundy’s game", fields: { rule: "grundy", last: "20000" } },
  { title: "Officers", fields: { rule: "officers", last: "50000" } },
];

/** Fills `bar` with buttons. Returns a function that marks the preset with the same `telling` fields. */
export function showPresets<Fields>(
  bar: HTMLElement,
  presets: Preset<Fields>[],
  telling: (keyof Fields)[],
  choose: (fields: Fields) => void,
): (fields: Fields) => Preset<Fields> | undefined {
  const buttons = presets.map(({ title, fields }) => {
    const button = make("button", { type: "button", class: "chip" }, title);
    button.addEventListener("click", () => {
      choose(fields);
    });
    return button;
  });
  bar.replaceChildren(...buttons);
  return (fields) => {
    const current = presets.find((preset) => telling.every((name) => preset.fields[name] === fields[name]));
    buttons.forEach((button, index) => {
      button.setAttribute("aria-current", String(presets[index] === current));
    });
    return current;
  };
}
