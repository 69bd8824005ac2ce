// The engine with no page around it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Action, Answer, Explored, Question, Request, Setup, View } from "../page/protocol";
import { loadEngine } from "../page/wasm";

export const reply = await loadEngine(readFileSync(new URL("../../../.build/web/engine.wasm", import.meta.url)), () => undefined);

export function ask<Asked extends Request>(request: Asked): Answer<Asked> {
  const told = reply(request);
  if ("error" in told) assert.fail(`${told.error}, for ${JSON.stringify(request)}`);
  return told.answer as Answer<Asked>;
}

export function setupOf(rule: string, heaps: string, more: Partial<Setup> = {}): Setup {
  return { rule, heaps, ending: "normal", first: "you", opponent: "person", ...more };
}

export function start(rule: string, heaps: string, more: Partial<Setup> = {}, seed = 1): View {
  return ask({ action: "start", setup: setupOf(rule, heaps, more), seed });
}

export function explore(rule: string, last: string, more: Partial<Question> = {}): Explored {
  return ask({ action: "explore", question: { rule, last, ending: "normal", plot: "values", ...more } });
}

export function after(view: View, ...actions: Action[]): View {
  return actions.reduce((now, action) => ask({ ...action, record: now.record }), view);
}

export function sizes(view: View): number[] {
  return view.board.rows.map((row) => Number(row.size));
}

export const play: Action = { action: "play" };
export const think: Action = { action: "think", inAHurry: false };

export function touch(row: number, piece: number): Action {
  return { action: "touch-piece", row, piece };
}
