// The Play tab: its presets and its form, from which a game starts.
import { type Tab, writeAddress } from "./address";
import { byId, onPress, setText } from "./dom";
import { Form } from "./form";
import { games, marienbad, showPresets } from "./presets";
import { match } from "./scene";
import { rulesInWords, titleOf } from "./words";

type Fields = typeof marienbad;

const form = new Form("setup", marienbad);
let playing: Fields | undefined;

const markPreset = showPresets(byId("games"), games, ["rule", "heaps"], (fields) => {
  form.write(fields);
  void submit();
});

async function start(fields: Fields): Promise<void> {
  const { rules, isMisere } = await match.start(fields);
  playing = fields;
  setText(byId("game-title"), markPreset(fields)?.title ?? titleOf(rules));
  setText(byId("game-rule"), rulesInWords(rules, isMisere));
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
  else form.focusOnError();
});

// The same game again, whatever the form holds by now.
onPress(byId("new-game"), () => {
  if (playing !== undefined) void start(playing).catch(() => undefined);
});

export const playTab: Tab = {
  fields: () => playing ?? form.read(),
  async open(given) {
    const complaints = [...form.write(given), ...(await submit())];
    if (playing === undefined) await start(marienbad).catch(() => undefined);
    return complaints;
  },
};
