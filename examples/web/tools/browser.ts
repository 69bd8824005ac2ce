// Opens the built page in Chromium, from disk and with no network.
import { execFileSync } from "node:child_process";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const builtPage = new URL("../../../.build/web/playground.html", import.meta.url);

/** The program that the setting CHROMIUM names, or else `chromium` on the PATH. */
export function launch(): Promise<Browser> {
  const name = process.env.CHROMIUM ?? "chromium";
  const executablePath = execFileSync("which", [name], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export async function newPage(browser: Browser, options: BrowserContextOptions = {}): Promise<Page> {
  return browser.newPage({ offline: true, reducedMotion: "reduce", ...options });
}
