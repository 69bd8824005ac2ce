// The set-up in the address, as in #play?rule=nim&heaps=1+3+5+7.

export type TabName = "play" | "explore";

export interface Tab {
  /** What it was last asked to show, which it may still be working on. */
  fields(): Record<string, string>;
  /** Shows what an address asks for, and returns what was wrong with that. */
  open(given: Record<string, string>): Promise<string[]>;
}

export function readAddress(): { name: TabName; given: Record<string, string>; complaints: string[] } {
  const [name = "", ...query] = location.hash.slice(1).split("?");
  if (name !== "" && name !== "play" && name !== "explore") {
    return { name: "play", given: {}, complaints: ["it should begin with #play or #explore"] };
  }
  const given = Object.fromEntries(new URLSearchParams(query.join("?")));
  return { name: name === "" ? "play" : name, given, complaints: [] };
}

/** The address is that of the tab in sight. */
export function writeAddress(name: TabName, fields: Record<string, string>): void {
  if (document.getElementById(name)?.hidden) return;
  // Colons and commas need no escape here, and rules are easier to read with them.
  const query = new URLSearchParams(fields).toString().replaceAll("%3A", ":").replaceAll("%2C", ",");
  history.replaceState(null, "", `#${name}?${query}`);
  document.getElementById("address-error")?.replaceChildren();
}
