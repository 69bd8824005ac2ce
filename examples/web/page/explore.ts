// The Explore tab: a rule goes in, and its Grundy values come out.
import { type Tab, writeAddress } from "./address";
import { byId, onPress, setText } from "./dom";
import { Engine } from "./engine";
import { factsOf } from "./facts";
import { Form } from "./form";
import { Plot } from "./plot";
import { kayles, sequences, showPresets } from "./presets";
import { grouped } from "./words";

const engine = new Engine(byId("explore-progress"));
const form = new Form("question", kayles);
const plot = new Plot(byId("plot"));
let shown: typeof kayles | undefined;

const markPreset = showPresets(byId("sequences"), sequences, ["rule"], (fields) => {
  form.write(fields);
  void submit();
});

function submit(): Promise<string[]> {
  setText(byId("explore-note"), "");
  return form.submit(async (fields) => {
    const sequence = await engine.ask({ action: "explore", ...fields });
    shown = fields;
    const title = markPreset(fields)?.title;
    const name = title === undefined ? sequence.rule : `${title} (${sequence.rule})`;
    setText(byId("sequence-title"), `${name}, heaps 0 to ${grouped(sequence.last)}`);
    byId("sequence").hidden = false;
    byId("facts").replaceChildren(...factsOf(sequence));
    plot.show(sequence);
    writeAddress("explore", fields);
  });
}

form.onSubmit(submit);

onPress(byId("cancel-explore"), () => {
  engine.cancel();
  setText(byId("explore-note"), "Cancelled.");
  byId("plot-it").focus();
});

export const exploreTab: Tab = {
  fields: () => shown,
  open: async (given) => [...form.write(given), ...(await submit())],
};
