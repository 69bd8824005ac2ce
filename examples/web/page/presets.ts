// The games and rules that are one press away.
import { make } from "./dom";

export interface Preset<Fields> {
  title: string;
  fields: Fields;
}

const usual = { first: "you", opponent: "generous:1" };

export const marienbad = { rule: "nim", heaps: "1 3 5 7", ending: "misere", ...usual, pieces: "matches" };

export const games: Preset<typeof marienbad>[] = [
  { title: "Marienbad", fields: marienbad },
  { title: "NIM.BAS", fields: { rule: "upto:4", heaps: "23", ending: "misere", ...usual, opponent: "nim-bas", pieces: "coins" } },
  { title: "21 coins", fields: { rule: "upto:3", heaps: "21", ending: "misere", ...usual, pieces: "coins" } },
  { title: "Kayles", fields: { rule: "kayles", heaps: "3 8", ending: "normal", ...usual, pieces: "pins" } },
  { title: "Wythoff", fields: { rule: "wythoff", heaps: "6 8", ending: "normal", ...usual, pieces: "matches" } },
];

export const kayles = { rule: "kayles", last: "150", ending: "normal", plot: "values" };

export const questions: Preset<typeof kayles>[] = [
  { title: "Kayles", fields: kayles },
  { title: "Dawson’s chess", fields: { ...kayles, rule: "dawsons-chess", last: "200" } },
  { title: "Take 2, 5 or 7", fields: { ...kayles, rule: "sub:2,5,7", last: "80" } },
  { title: "Take a square", fields: { ...kayles, rule: "sub:squares", last: "5000" } },
  { title: "Grundy’s game", fields: { ...kayles, rule: "grundy", last: "20000" } },
  { title: "Officers", fields: { ...kayles, rule: "officers", last: "50000" } },
  { title: "Misère Kayles", fields: { ...kayles, last: "50", ending: "misere" } },
  { title: "Wythoff", fields: { ...kayles, rule: "wythoff", last: "100", plot: "pairs" } },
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
