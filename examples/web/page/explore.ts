// The Explore tab: a rule goes in, and a plot of its values or of its lost pairs comes out.
import { type Tab, writeAddress } from "./address";
import { byId, element, onPress, setText } from "./dom";
import { Engine } from "./engine";
import { factsOf } from "./facts";
import { Form } from "./form";
import { Plot } from "./plot";
import { kayles, questions, showPresets } from "./presets";
import type { Explored } from "./protocol";
import { grouped, rulesInWords, titleOf } from "./words";

const engine = new Engine(byId("explore-progress"));
const form = new Form("question", kayles);
const plot = new Plot(byId("plot"));
let asked = kayles;

const markPreset = showPresets(byId("sequences"), questions, ["rule", "ending", "plot"], (fields) => {
  form.write(fields);
  void submit();
});

function meaningOf(explored: Explored): string {
  if (explored.kind === "pairs") return "Each dot is a position that is lost for the player to move.";
  if (!explored.isMisere) return "A heap’s Grundy value is the size of the Nim heap that it plays like.";
  return "A heap’s misère value is the least that none of its options has, and 1 if it has no move.";
}

function show(explored: Explored, presetTitle: string | undefined): void {
  const name = presetTitle ?? titleOf(explored.rules);
  const notation = name.toLowerCase().includes(explored.notation) ? "" : ` (${explored.notation})`;
  const heaps = `${explored.kind === "pairs" ? "two heaps of" : "heaps"} 0 to ${grouped(explored.last)}`;
  setText(byId("sequence-title"), `${name}${notation}, ${heaps}`);
  setText(byId("sequence-rule"), `${rulesInWords(explored.rules, explored.isMisere)} ${meaningOf(explored)}`);
  const isCutShort = explored.kind === "values" && explored.isCutShort;
  setText(byId("explore-note"), isCutShort ? `The search ran out of steps or memory after heap ${grouped(explored.last)}.` : "");
  byId("sequence").hidden = false;
  byId("facts").replaceChildren(...factsOf(explored));
  plot.show(explored);
}

function submit(): Promise<string[]> {
  setText(byId("explore-note"), "");
  return form.submit(async (question) => {
    asked = question;
    const explored = await engine.ask({ action: "explore", question });
    // A rule that has no values for single heaps gets its pairs, whatever was asked.
    asked = { ...question, plot: explored.kind };
    element("#plotted", HTMLSelectElement).value = explored.kind;
    show(explored, markPreset(asked)?.title);
    writeAddress("explore", asked);
  });
}

form.onSubmit(submit);

onPress(byId("cancel-explore"), () => {
  engine.cancel();
  setText(byId("explore-note"), "Cancelled.");
  byId("plot-it").focus();
});

export const exploreTab: Tab = {
  fields: () => asked,
  open: async (given) => [...form.write(given), ...(await submit())],
};
