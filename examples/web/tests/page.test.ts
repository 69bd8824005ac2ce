// The built page, as people use it.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import type { AxeResults } from "axe-core";
import type { Page } from "playwright-core";
import { builtPage } from "../tools/browser";
import { boxOf, button, phone, press, sees, seesRows, setUp, type, visit } from "./visit";

function textsOf(page: Page, selector: string): Promise<string[]> {
  return page.locator(selector).allTextContents();
}

function focused(page: Page): Promise<string | null | undefined> {
  return page.evaluate(() => document.activeElement?.getAttribute("aria-label") ?? document.activeElement?.textContent);
}

test("the page is at most 1.5 MB", () => {
  assert.ok(statSync(builtPage).size <= 1_500_000);
});

visit("it opens on Marienbad, and the table follows the pick", "", async (page) => {
  await seesRows(page, "1, 3, 5, 7");
  assert.deepEqual(await textsOf(page, "tfoot .column"), ["2 even", "2 even", "4 even"]);
  await press(page, "Hint");
  await sees(page, "#note", "No move wins");
  await press(page, "2 from row 3");
  await sees(page, "#pick-news", "Picked: take 2 from row 3. This move loses");
  assert.deepEqual(await textsOf(page, "tfoot .unbalanced"), ["1 odd", "3 odd"]);
  await press(page, "Take 2 from row 3");
  await sees(page, "#news", /^The computer took .* Your move/);
  await page.locator("#rule").fill("sub:");
  await press(page, "New game");
  await seesRows(page, "1, 3, 5, 7");
});

visit("a lost game shows where it was lost", "#play?heaps=1+1+3&opponent=optimal", async (page) => {
  await sees(page, ".advice", "The switch!");
  await press(page, "3 from row 3", "Take 3 from row 3");
  await seesRows(page, "0, 1, 0");
  await press(page, "1 from row 2", "Take 1 from row 2");
  await sees(page, "#status", "The computer wins.");
  await sees(page, "#review", /You lost the game at move 1.*The way to win was to take 2 from row 3/);
  await sees(page, "#learn", /After move 1.*This move gave the game away/s);
  await button(page, "Go back to that move").dblclick();
  await sees(page, "#make-move", "Take 2 from row 3");
  assert.deepEqual(await textsOf(page, "#note"), [""]);
  await press(page, "Take 2 from row 3");
  await seesRows(page, "0, 1, 1");
  await press(page, "Hint", "Take 1 from row 2");
  await sees(page, "#status", "You win!");
  await sees(page, "#review", "Decided from the start");
  await sees(page, "#learn", /The first position.*You started from a won position/s);
});

visit("the keyboard alone plays, and keeps its place", "#play?heaps=2+4&opponent=person", async (page) => {
  await seesRows(page, "2, 4");
  await button(page, "Undo").focus();
  await type(page, "Tab", "ArrowDown", "ArrowLeft", "Space");
  await sees(page, "#make-move", "Take 2 from row 2");
  await type(page, "Escape");
  await sees(page, "#make-move", "Pick a move");
  await type(page, "Home", "Enter");
  await sees(page, "#make-move", "Take 4 from row 2");
  await type(page, "Enter");
  await seesRows(page, "2, 0");
  assert.equal(await focused(page), "1 from row 1");

  // The arrows reach each piece, gap and field, so the keys can make any move that touches can.
  await page.goto(`${builtPage.href}#play?rule=lasker&heaps=2+0+99+1&opponent=person`);
  await seesRows(page, "2, 0, 99, 1");
  await button(page, "2 from row 1").focus();
  const reached = [await focused(page)];
  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown", "Tab", "ArrowDown"]) {
    await type(page, key);
    reached.push(await focused(page));
  }
  const controls = page.locator("#board :is(button, input)");
  assert.deepEqual(reached, await controls.evaluateAll((all) => all.map((control) => control.ariaLabel)));
});

visit("Enter plays and Escape puts back, at once and wherever the focus is", "#play?heaps=9+5+3&opponent=person", async (page) => {
  await button(page, "1 from row 1").focus();
  await type(page, "Space", "Enter");
  await seesRows(page, "8, 5, 3");
  await type(page, "Space", "ArrowDown", "Enter");
  await seesRows(page, "7, 5, 3");
  await press(page, "Hint");
  await sees(page, "#make-move", "Take 1 from row 1");
  await type(page, "Escape");
  await sees(page, "#make-move", "Pick a move");
  await button(page, "Hint").focus();
  await type(page, "Enter", "Enter");
  await seesRows(page, "6, 5, 3");
});

const widePhone = { ...phone, viewport: { width: 390, height: 844 } };

visit(
  "on a phone the buttons stay put, a double tap makes one move, and what matters is in sight",
  "#play?rule=upto:3&heaps=21&pieces=coins&opponent=person",
  async (page) => {
    const places = (): Promise<unknown> => Promise.all(["#make-move", "#undo", "#new-game"].map((id) => boxOf(page, id)));
    await button(page, "3 from pile").tap();
    await sees(page, "#make-move", "Take 3");
    const before = await places();
    const { x, y } = await boxOf(page, "#make-move");
    await page.touchscreen.tap(x + 20, y + 20);
    await seesRows(page, "18");
    assert.deepEqual(await places(), before);
    await page.touchscreen.tap(x + 20, y + 20);
    await button(page, "1 from pile").tap();
    await sees(page, "#make-move", "Take 1");
    assert.deepEqual(await textsOf(page, "#history li"), ["Player 1 took 3"]);

    await page.goto(`${builtPage.href}#play?heaps=8+0+2^40+2^40`);
    await seesRows(page, `8, 0, ${String(2 ** 40)}, ${String(2 ** 40)}`);
    assert.equal((await boxOf(page, "[aria-label='8 from row 1']")).y, (await boxOf(page, "[aria-label='1 from row 1']")).y);
    assert.ok((await boxOf(page, "#board .empty")).height < 30);
    const column = await boxOf(page, "tfoot .unbalanced");
    const table = await boxOf(page, ".scrolling");
    assert.ok(column.x > table.x && column.x + column.width <= table.x + table.width);
  },
  widePhone,
);

visit("a shared game states its moves, and the move that lost it is in sight", "#play?rule=0.3&heaps=3&opponent=person", async (page) => {
  await sees(page, "#game-rule", "Take 1 from the pile. Whoever moves last loses.");
  await setUp(page, "upto:2", "14");
  await seesRows(page, "14");
  // The first move should take 1. After it the second player answers each 1 with 2.
  for (const [number, take] of [2, 2, 1, 2, 1, 2, 1, 2, 1].entries()) {
    await button(page, `${String(take)} from pile`).focus();
    await type(page, "Space", "Enter");
    await page.locator("#history li").nth(number).waitFor();
  }
  await sees(page, "#review", "Player 1 lost the game at move 1");
  assert.ok((await boxOf(page, "#history mark")).y >= (await boxOf(page, "#history")).y);
});

visit(
  "by touch on a phone, NIM.BAS makes its very moves beside its three rows",
  "",
  async (page) => {
    await button(page, "NIM.BAS").tap();
    // From 19 and from 14 it takes 1 + INT(3 * RND), and RND begins .1213501, .651861.
    for (const [take, left] of [["4", "18"], ["4", "12"]] as const) {
      await button(page, `${take} from pile`).tap();
      await button(page, `Take ${take}`).tap();
      await seesRows(page, left);
    }
    const coins = page.locator(".felt .pieces");
    assert.deepEqual(await coins.evaluateAll((rows) => rows.map((row) => row.children.length)), [12, 8, 3]);
  },
  phone,
);

visit("an illegal pick is refused in the library's words", "", async (page) => {
  await press(page, "21 coins", "4 from pile, not allowed");
  await sees(page, "#fault", "Cannot take 4 from a heap of 21");
  assert.ok(await button(page, "Pick a move").isDisabled());
});

visit("rows split, and large heaps are typed", "#play?rule=kayles&heaps=9+10^18&ending=normal&opponent=person", async (page) => {
  await press(page, "Piece 3 of row 1", "Piece 4 of row 1", "Take 2 from row 1, leaving 2 and 5");
  await seesRows(page, "2, 5, 1000000000000000000");
  await page.getByLabel("Split off from row 3").pressSequentially("70");
  await page.getByLabel("Take from row 3").pressSequentially("1\n");
  await seesRows(page, "2, 5, 70, 999999999999999929");
  await press(page, "Undo", "Undo");
  await seesRows(page, "9, 1000000000000000000");
});

visit("a start with no move is over at once", "#play?rule=sub:5&heaps=0+3&ending=normal", async (page) => {
  await sees(page, "#status", "There is no move to make. The computer wins.");
});

visit("the address holds the set-up", "", async (page) => {
  await page.locator("#setup").getByLabel("The last move").selectOption("normal");
  await page.getByLabel("Who starts").selectOption("opponent");
  await page.getByLabel("Opponent", { exact: true }).selectOption("optimal");
  await setUp(page, "nim + upto:2", "3 | 4");
  await seesRows(page, "1, 4");
  await page.reload();
  await sees(page, "#history", "The computer took 2 from row 1");
  assert.equal(await page.locator("#rule").inputValue(), "nim + upto:2");
});

visit("a mangled address gets a message and a game", "#play?rule=%E0%A4%A&first=nobody&colour=red", async (page) => {
  await sees(page, "#address-error", /no setting “colour”; “nobody” is not a choice for “first”; .*rule/);
  await seesRows(page, "1, 3, 5, 7");
  await page.goto(`${builtPage.href}#plax`);
  await sees(page, "#address-error", "should begin with #play or #explore");
  await press(page, "Kayles");
  await sees(page, "#address-error", /^$/);
});

const markup = "<img src=x onerror=alert(1)>";

visit("markup stays text, beside its field", `#play?first=${encodeURIComponent(markup)}`, async (page) => {
  await sees(page, "#address-error", markup);
  await setUp(page, markup, "3");
  await sees(page, "#rule-error", "<img src=x");
  await setUp(page, "nim", "<i>3</i>");
  await sees(page, "#heaps-error", "<i>3</i>");
  assert.deepEqual(await textsOf(page, "#rule-error"), [""]);
  await press(page, "Explore");
  await page.locator("#explored-rule").fill(markup);
  await press(page, "Plot");
  await sees(page, "#explored-rule-error", "<img src=x");
  assert.equal(await page.locator("img, i").count(), 0);
});

// No search of misère 0.07 finishes from this heap, so the computer thinks until its limit.
const hopeless = "#play?rule=0.07&heaps=5+300&opponent=optimal";

visit("undo stops the computer's thinking", hopeless, async (page) => {
  await press(page, "Piece 1 of row 1", "Piece 2 of row 1", "Take 2 from row 1");
  await page.locator("#play-progress progress[value]").waitFor();
  const [busy] = page.workers();
  await press(page, "Undo");
  await seesRows(page, "5, 300");
  assert.ok(page.workers().some((worker) => worker !== busy), "the busy worker is replaced, not waited for");
  assert.deepEqual(await textsOf(page, "#history li"), []);
  assert.ok(await page.locator("#play-progress").isHidden());
});

visit("the computer can be cancelled, and told to move", `${hopeless}&first=opponent`, async (page) => {
  await press(page, "Cancel");
  await sees(page, "#status", "has stopped thinking");
  assert.equal(await focused(page), "Let it move quickly");
  await press(page, "Let it move quickly");
  await sees(page, "#news", /in a hurry.*Your move/);
});

visit("Explore plots Kayles with its period and rare values, lost pairs, and misère values", "#explore", async (page) => {
  await sees(page, "#facts", /12, proved.*From heap 71 on.*Heaps: 0.*Rare: 0, 3, 5, 6.*Common: 1, 2, 4, 7, 8/);
  const isDrawn = await page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
    const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data;
    return pixels?.join().includes("221,131,0,255"); // the colour of rare values
  });
  assert.ok(isDrawn);
  await press(page, "Wythoff");
  await sees(page, "#facts", /Lost positions.*\(3,\s5\), \(4,\s7\)/);
  await press(page, "Misère Kayles");
  await sees(page, "#facts", "Heaps: 1, 4, 9, 12, 20");
});

visit("a long plot shows progress, and can be cancelled", "#explore?rule=0.007&last=10^7", async (page) => {
  await page.locator("#explore-progress progress[value]").waitFor();
  await press(page, "Play", "Explore");
  assert.match(page.url(), /#explore\?rule=0\.007/);
  await press(page, "Cancel");
  await sees(page, "#explore-note", "Cancelled.");
  await press(page, "Dawson’s chess");
  await sees(page, "#facts", /34, proved.*At odd heaps, a value is rare.*Rare at even heaps, and common at odd ones: 2, 3, 4, 5/);
});

const axeSource = readFileSync(new URL("../node_modules/axe-core/axe.min.js", import.meta.url), "utf8");

async function assertAccessible(page: Page): Promise<void> {
  await page.addScriptTag({ content: axeSource });
  const { violations } = await page.evaluate<AxeResults>("axe.run({ resultTypes: ['violations'] })");
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join()}`), []);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
  assert.equal(overflow, 0);
}

for (const [look, options] of [["light", {}], ["dark, on a phone", { ...phone, colorScheme: "dark" }]] as const) {
  visit(
    `axe finds no fault, and nothing overflows: ${look}`,
    "#play?rule=lasker+%2B+kayles&heaps=4+10^18|3&ending=normal&colour=red",
    async (page) => {
      await press(page, "Cut row 1 after 1");
      await sees(page, "#make-move", "Split row 1 into 1 and 3");
      await assertAccessible(page);
      await page.goto(`${builtPage.href}#play?heaps=3`);
      await press(page, "3 from pile", "Take 3");
      await setUp(page, "nim", "x");
      await sees(page, "#heaps-error", "'x'");
      await sees(page, "#review", "lost the game at move 1");
      await assertAccessible(page);
      await press(page, "Explore");
      await sees(page, "#facts", "12, proved");
      await assertAccessible(page);
    },
    options,
  );
}
