// What is known of a Grundy sequence, in words.
import { make } from "./dom";
import type { Period, Sequence, ShortList } from "./protocol";
import { grouped } from "./words";

function fact(title: string, headline: string, ...details: HTMLElement[]): HTMLElement {
  return make("section", { class: "card" }, make("h3", {}, title), make("p", { class: "headline" }, headline), ...details);
}

function text(words: string): HTMLElement {
  return make("p", {}, words);
}

function list(label: string, { numbers, hasMore }: ShortList): HTMLElement {
  return make("p", { class: "numbers" }, make("b", {}, label), ` ${numbers.join(", ")}${hasMore ? ", …" : ""}`);
}

function repeating({ start, length, saltus }: Period): string {
  const step = length === "1" ? "each heap" : `every ${grouped(length)} heaps`;
  const how = saltus === "0" ? `repeat ${step}` : `rise by ${grouped(saltus)} ${step}`;
  return `From heap ${grouped(start)} on, the values ${how}`;
}

function periodFact({ period: { proved, observed, searchedTo } }: Sequence): HTMLElement {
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
  const rule = space.dependsOnParity
    ? `A value is rare if it shares an even number of ${bits}, at every second heap. At the others it is the reverse.`
    : `A value is rare if it shares an even number of ${bits}.`;
  return fact(
    title,
    `${grouped(space.rareCount)} of ${grouped(last + 1)} heaps are rare`,
    text(`${rule} The last rare heap here is ${grouped(space.lastRare)}.`),
    list("Rare:", space.rareValues),
    list("Common:", space.commonValues),
  );
}

function losingFact({ losingCount, losingHeaps, last }: Sequence): HTMLElement {
  return fact(
    "Losing heaps",
    `${grouped(losingCount)} of ${grouped(last + 1)}`,
    text("Their value is 0. If the last move wins, whoever faces one of them alone loses."),
    list("Heaps:", losingHeaps),
  );
}

function valuesFact({ largest, largestAt, firstValues, last }: Sequence): HTMLElement {
  return fact(
    "Largest value",
    `${grouped(largest)}, at heap ${grouped(largestAt)}`,
    list("Values from heap 0:", { numbers: firstValues, hasMore: firstValues.length <= last }),
  );
}

export function factsOf(sequence: Sequence): HTMLElement[] {
  return [periodFact, losingFact, rareFact, valuesFact].map((factOf) => factOf(sequence));
}
