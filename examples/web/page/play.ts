// The Play tab: its presets and its form, from which a game starts.
import { type Tab, writeAddress } from "./address";
import { byId, onPress, setText } from "./dom";
import { Form } from "./form";
import { games, marienbad, showPresets } from "./presets";
import { match } from "./scene";

type Fields = typeof marienbad;

const form = new Form("setup", marienbad);
let playing: Fields | undefined;

const markPreset = showPresets(byId("games"), games, ["rule", "heaps"], (fields) => {
  form.write(fields);
  void submit();
});

async function start(fields: Fields): Promise<void> {
  await match.start(fields);
  playing = fields;
  const preset = markPreset(fields);
  const ending = `Whoever moves last ${fields.ending === "misere" ? "loses" : "wins"}.`;
  setText(byId("game-title"), preset?.title ?? `Your game: ${fields.rule}`);
  setText(byId("game-rule"), `${preset?.about ?? ""} ${ending}`);
  byId("play").dataset.pieces = fields.pieces;
}

function submit(): Promise<string[]> {
  return form.submit(async (fields) => {
    await start(fields);
    writeAddress("play", fields);
  });
}

form.onSubmit(async () => {
  if ((await submit()).length === 0) byId("game-title").focus();
});

onPress(byId("new-game"), () => {
  void submit().then(() => {
    form.focusOnError();
  });
});

export const playTab: Tab = {
  fields: () => playing,
  async open(given) {
    const complaints = [...form.write(given), ...(await submit())];
    if (playing === undefined) await start(marienbad).catch(() => undefined);
    return complaints;
  },
};
