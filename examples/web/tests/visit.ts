// A test as one visit to the page in Chromium. Any error or request of the page's fails it.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { builtPage, launch, newPage } from "../tools/browser";

const browser = await launch();
after(() => browser.close());

export const phone: BrowserContextOptions = { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true };

/** A new page costs more than most tests, so those with the same options share one, and reload it. */
const pages = new Map<BrowserContextOptions | undefined, Page>();
let faults: string[] = [];

async function watchedPage(options?: BrowserContextOptions): Promise<Page> {
  const page = await newPage(browser, options);
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
  page.on("pageerror", (error) => faults.push(error.message));
  // The console also tells of any request that the page's security policy has barred.
  page.on("console", (message) => faults.push(message.text()));
  page.context().on("request", (request) => {
    const url = request.url();
    if (!url.startsWith(builtPage.href) && !url.startsWith("blob:")) faults.push(url);
  });
  return page;
}

export function visit(title: string, hash: string, body: (page: Page) => Promise<void>, options?: BrowserContextOptions): void {
  test(title, async () => {
    const page = pages.get(options) ?? (await watchedPage(options));
    pages.set(options, page);
    faults = [];
    try {
      await page.goto(builtPage.href + hash);
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await page.goto("about:blank");
    }
  });
}

export function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

export async function press(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) await button(page, name).click();
}

export async function type(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

export async function boxOf(page: Page, selector: string): Promise<{ x: number; y: number; width: number; height: number }> {
  const box = await page.locator(selector).first().boundingBox();
  assert.ok(box !== null, selector);
  return box;
}

/** Waits until the element holds the text. */
export async function sees(page: Page, selector: string, text: string | RegExp): Promise<void> {
  await page.locator(selector).filter({ hasText: text }).first().waitFor({ state: "attached" });
}

/** Waits until these rows are on the board, and a person is to move. */
export function seesRows(page: Page, rows: string): Promise<void> {
  return sees(page, "#news", new RegExp(`On the board: ${rows}\\. (Your move|Player . to move)`));
}

export async function setUp(page: Page, rule: string, heaps: string): Promise<void> {
  await page.locator("#rule").fill(rule);
  await page.locator("#heaps").fill(heaps);
  await press(page, "Start this game");
}
