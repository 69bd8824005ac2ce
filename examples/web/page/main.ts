// Starts the page, and keeps its two tabs in step with the address.
import { readAddress, type Tab, type TabName, writeAddress } from "./address";
import { byId, onPress, setText } from "./dom";
import { exploreTab } from "./explore";
import { playTab } from "./play";
import { ignoreStrayTaps } from "./steady";
import { sentence } from "./words";

const tabs: Record<TabName, Tab> = { play: playTab, explore: exploreTab };
const names = Object.keys(tabs) as TabName[];
const opened = new Set<TabName>();

function reveal(shown: TabName): void {
  for (const name of names) {
    byId(name).hidden = name !== shown;
    byId(`to-${name}`).setAttribute("aria-current", name === shown ? "page" : "false");
  }
}

async function followAddress(): Promise<void> {
  const { name, given, complaints } = readAddress();
  reveal(name);
  opened.add(name);
  complaints.push(...(await tabs[name].open(given)));
  const message = sentence(`this is not quite what the address asks for: ${complaints.join("; ")}`);
  setText(byId("address-error"), complaints.length === 0 ? "" : message);
}

for (const name of names) {
  onPress(byId(`to-${name}`), () => {
    reveal(name);
    if (opened.has(name)) writeAddress(name, tabs[name].fields());
    else void tabs[name].open({});
    opened.add(name);
  });
}

ignoreStrayTaps();
addEventListener("hashchange", () => void followAddress());
void followAddress();
