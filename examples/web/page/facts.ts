// What is known of a plot, in words.
import { make } from "./dom";
import type { Explored, Pairs, Period, PeriodSearch, Sequence, ShortList } from "./protocol";
import { grouped } from "./words";

function fact(title: string, headline: string, ...details: HTMLElement[]): HTMLElement {
  return make("section", { class: "card" }, make("h3", {}, title), make("p", { class: "headline" }, headline), ...details);
}

function text(words: string): HTMLElement {
  return make("p", {}, words);
}

function list(label: string, { items, hasMore }: ShortList<number | string>): HTMLElement {
  const words = items.length === 0 ? "none" : items.join(", ");
  return make("p", { class: "numbers" }, make("b", {}, label), ` ${words}${hasMore ? ", …" : ""}`);
}

function repeating({ start, length, saltus }: Period): string {
  const step = length === "1" ? "each heap" : `every ${grouped(length)} heaps`;
  const how = saltus === "0" ? `repeat ${step}` : `rise by ${grouped(saltus)} ${step}`;
  return `From heap ${grouped(start)} on, the values ${how}`;
}

function periodFact({ proved, observed, searchedTo }: PeriodSearch): HTMLElement {
  if (proved !== null) return fact("Period", `${grouped(proved.length)}, proved`, text(`${repeating(proved)}, for ever.`));
  const seen = observed === null ? [] : [text(`${repeating(observed)} so far, which may break at any heap.`)];
  return fact("Period", "None proved", text(`The search went up to heap ${grouped(searchedTo)}.`), ...seen);
}

function rareFact({ sparseSpace: space, last }: Sequence): HTMLElement {
  const title = "Rare and common values";
  if (space === null) {
    return fact(title, "None rare", text("Only rules that split heaps and keep their values small have rare values."));
  }
  const bits = `bits with ${space.mask.toString(2)} in binary`;
  const [plain, reversed] = space.rareValues.items.includes(0) ? ["even", "odd"] : ["odd", "even"];
  const [rule, rare, common] = space.dependsOnParity
    ? [
        `At ${plain} heaps, a value is rare if it shares an even number of ${bits}. At ${reversed} heaps it is the reverse.`,
        "Rare at even heaps, and common at odd ones:",
        "Common at even heaps, and rare at odd ones:",
      ]
    : [`A value is rare if it shares an even number of ${bits}.`, "Rare:", "Common:"];
  return fact(
    title,
    `${grouped(space.rareCount)} of ${grouped(last + 1)} heaps are rare`,
    text(`${rule} The last rare heap here is ${grouped(space.lastRare)}.`),
    list(rare, space.rareValues),
    list(common, space.commonValues),
  );
}

function losingFact({ losingCount, losingHeaps, last }: Sequence): HTMLElement {
  return fact(
    "Losing heaps",
    `${grouped(losingCount)} of ${grouped(last + 1)}`,
    text("Their value is 0. Whoever faces one of them alone loses."),
    list("Heaps:", losingHeaps),
  );
}

function valuesFact({ largest, largestAt, firstValues, last }: Sequence): HTMLElement {
  return fact(
    "Largest value",
    `${grouped(largest)}, at heap ${grouped(largestAt)}`,
    list("Values from heap 0:", { items: firstValues, hasMore: firstValues.length <= last }),
  );
}

function pairsFact({ losingCount, losingPairs: { items, hasMore }, last }: Pairs): HTMLElement {
  const pairs = items.map((pair) => `(${pair.join(",\u00a0")})`);
  return fact("Lost positions", `${grouped(losingCount)} of ${grouped((last + 1) ** 2)}`, list("Pairs:", { items: pairs, hasMore }));
}

export function factsOf(explored: Explored): HTMLElement[] {
  if (explored.kind === "pairs") return [pairsFact(explored)];
  if (explored.period === null) return [losingFact(explored), valuesFact(explored)];
  return [periodFact(explored.period), losingFact(explored), rareFact(explored), valuesFact(explored)];
}
