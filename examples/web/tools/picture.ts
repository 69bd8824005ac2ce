// Takes docs/playground.png from the built page.
import { fileURLToPath } from "node:url";
import { builtPage, launch, newPage } from "./browser";

const browser = await launch();
const page = await newPage(browser, { viewport: { width: 1120, height: 698 } });
await page.goto(builtPage.href);
await page.getByRole("button", { name: "2 from row 3" }).click();
await page.getByRole("button", { name: "Take 2 from row 3" }).waitFor();
await page.screenshot({ path: fileURLToPath(new URL("../../../docs/playground.png", import.meta.url)) });
await browser.close();
