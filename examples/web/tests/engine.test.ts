// The bridge's own logic, against brute force and published values.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import type { Action, View } from "../page/protocol";
import { after, ask, play, reply, setupOf, sizes, start, think, touch } from "./engine";

function range(count: number): number[] {
  return [...Array(count).keys()];
}

function key(heaps: number[]): string {
  return heaps.filter((heap) => heap > 0).sort((a, b) => a - b).join(" ");
}

/** What one heap can become under a code, straight from the definition of its digits. */
function options(digits: number[], heap: number): number[][] {
  const partitions = (rest: number, parts: number): number[][] => {
    if (parts === 0) return rest === 0 ? [[]] : [];
    return range(rest).flatMap((less) => partitions(less, parts - 1).map((others) => [rest - less, ...others]));
  };
  return digits.flatMap((digit, take) =>
    range(4).flatMap((parts) => (take <= heap && digit & (1 << parts) ? partitions(heap - take, parts) : [])),
  );
}

function bruteForce(digits: number[], isMisere: boolean): (heaps: number[]) => boolean {
  const known = new Map<string, boolean>();
  return function wins(heaps): boolean {
    const next = (): number[][] =>
      heaps.flatMap((heap, row) => options(digits, heap).map((left) => [...heaps.filter((_, i) => i !== row), ...left]));
    const solve = (all: number[][]): boolean => (all.length === 0 ? isMisere : !all.every(wins));
    const found = known.get(key(heaps)) ?? solve(next());
    known.set(key(heaps), found);
    return found;
  };
}

/** The positions that a player can reach by touching only what the page makes a button. */
function reachable(first: View): string[] {
  const touches = first.board.rows.flatMap((shown, row): Action[] => {
    if (shown.form !== "drawn" || !shown.isPlayable) return [];
    const places = range(shown.pieces.length);
    return [
      ...(shown.gesture === "none" ? [] : places.map((piece) => touch(row, piece))),
      ...(shown.cuts === null ? [] : places.slice(1).map((gap): Action => ({ action: "touch-gap", row, gap }))),
    ];
  });
  const seen = new Map([[first.record, first]]);
  const found = new Set<string>();
  for (const view of seen.values()) {
    if (view.move !== null) found.add(key(sizes(after(view, play))));
    for (const next of touches.map((each) => after(view, each))) {
      if (!seen.has(next.record)) seen.set(next.record, next);
    }
  }
  return [...found].sort();
}

const nim = [0, 3, 3, 3, 3, 3, 3, 3];
const kayles = [0, 7, 7];

test("touches make every legal move, and no other", () => {
  const codes: [string, number[]][] = [
    ["nim", nim],
    ["sub:2,5", [0, 0, 3, 0, 0, 3]],
    ["kayles", kayles],
    ["0.004", [0, 0, 0, 4]],
    ["lasker", [4, ...nim.slice(1)]],
    ["0.08", [0, 0, 8]],
  ];
  for (const [rule, digits] of codes) {
    assert.deepEqual(reachable(start(rule, "6")), [...new Set(options(digits, 6).map(key))].sort(), rule);
  }
  assert.deepEqual(reachable(start("grundy", "6")), ["1 5", "2 4"]);
  assert.deepEqual(reachable(start("wythoff", "2 3")), ["1", "1 2", "1 3", "2", "2 2", "3"]);
  assert.deepEqual(reachable(start("moore:2", "1 1 1")), ["1", "1 1"]);
  assert.deepEqual(reachable(start("staircase", "1 0 2")), ["1 1 1", "1 2"]);
  assert.deepEqual(reachable(start("fibonacci-nim", "9 2")), ["2 8", "4 7"]);
});

test("a split row keeps its parts in the order in which they stood", () => {
  assert.deepEqual(sizes(after(start("kayles", "9 1"), touch(0, 6), play)), [6, 2, 1]);
});

test("only the pieces of legal amounts are offered", () => {
  const [row] = start("sub:1,3", "5").board.rows;
  assert.deepEqual(row?.form === "drawn" && row.pieces.map((piece) => piece.isOffered), [false, false, true, false, true]);
});

test("verdicts, winners and the move at which a game was lost agree with brute force", () => {
  const lostAt = new Set<number | undefined>();
  for (const [rule, digits] of [["nim", nim], ["kayles", kayles]] as const) {
    for (const ending of ["normal", "misere"]) {
      const wins = bruteForce([...digits], ending === "misere");
      for (const seed of range(8)) {
        // The first player takes a last piece or asks for a hint, and the second plays at random.
        let view = start(rule, "1 3 5 7", { ending, opponent: seed < 2 ? "optimal" : "random" }, seed);
        const wasWon: boolean[] = [];
        while (view.winner === null) {
          wasWon.push(wins(sizes(view)));
          assert.equal(view.lesson?.moverWins, wasWon.at(-1));
          const row = sizes(view).findIndex((size) => size > 0);
          const hinted = after(view, view.isComputersTurn ? think : { action: "hint" });
          const isSloppy = !view.isComputersTurn && (hinted.move === null || seed % 2 === 0);
          if (!view.isComputersTurn) assert.equal(hinted.move !== null && hinted.lesson?.moverWins === false, wasWon.at(-1));
          view = after(isSloppy ? after(view, touch(row, (sizes(view)[row] ?? 0) - 1)) : hinted, play);
        }
        wasWon.push(wins(sizes(view)));
        assert.equal(view.winner, (wasWon.length + (ending === "misere" ? 1 : 0)) % 2);
        const mistakes = range(wasWon.length - 1).filter((move) => wasWon[move] && wasWon[move + 1]);
        assert.equal(ask({ action: "review", record: view.record })?.number, mistakes.at(-1));
        lostAt.add(mistakes.at(-1));
      }
    }
  }
  assert.ok(lostAt.has(undefined) && lostAt.size > 3);
});

test("misère play switches when one row above 1 is left", () => {
  const stageOf = (heaps: string, ending = "misere"): unknown => start("nim", heaps, { ending }).lesson?.stage;
  assert.deepEqual(["1 2 4", "1 1 4", "1 1 1"].map((heaps) => stageOf(heaps)), ["before-switch", "switch", "after-switch"]);
  assert.equal(stageOf("1 1 4", "normal"), null);
  assert.deepEqual(start("upto:3", "14", { ending: "misere" }).lesson?.losingSizes, [1, 5, 9, 13]);
});

test("every kind of rule can be played to its end", () => {
  const games = [
    ["allbut:1,2", "7 9"],
    ["sub:primes", "20 0 9"],
    ["0.3F", "9 4"],
    ["4!.0", "12"],
    ["wythoff", "100 161"],
    ["moore:2", "3 4 5 6"],
    ["fibonacci-nim", "70"],
    ["staircase", "99 2 1 3"],
    ["upto:3 + kayles", "5 6 | 7"],
    ["fibonacci-nim + wythoff + staircase + grundy", "4 | 1 2 | 0 1 1 | 5"],
  ] as const;
  for (const [rule, heaps] of games) {
    for (const ending of ["normal", "misere"]) {
      let view = start(rule, heaps, { ending, opponent: "optimal" });
      const winner = view.lesson?.moverWins ? 0 : 1;
      while (view.winner === null) view = after(view, think, play);
      assert.equal(view.winner, winner, `${rule}, ${ending}`);
    }
  }
});

test("large heaps are typed, and lose no digit", () => {
  const type = (take: string, splitOff = ""): Action => ({ action: "type", row: 0, take, splitOff });
  const large = start("kayles", "18446744073709551615");
  const left = after(large, type("2", "10^18"), play).board.rows.map((row) => row.size);
  assert.deepEqual(left, ["1000000000000000000", "17446744073709551613"]);
  assert.match(after(large, type("3")).fault, /^cannot take 3 from a heap of/);
  assert.match(after(large, type("two")).fault, /'two'/);
  assert.match(after(start("kayles", "99"), type("100")).fault, /^cannot take 100 from a heap of 99/);
  assert.match(after(start("kayles", "99"), type("1", "98")).fault, /less than the 98/);
});

test("an undo takes back the computer's draws too", () => {
  const before = after(start("nim", "9 9 9", { opponent: "random" }), touch(0, 3));
  assert.equal(after(before, play, think, play, { action: "undo" }, touch(0, 3)).record, before.record);
});

test("a set-up that cannot be played is refused at its field", () => {
  const cases = [
    [setupOf("", "3"), "rule", /./],
    [setupOf("kales", "3"), "rule", /did you mean 'kayles'/],
    [setupOf("nim", " "), "heaps", /at least one heap/],
    [setupOf("nim", "-3"), "heaps", /-3/],
    [setupOf("nim", "2^64"), "heaps", /2\^64/],
    [setupOf("nim", "1 ".repeat(101)), "heaps", /100 heaps, not 101/],
    [setupOf("nim", "3 | 4"), "heaps", /only one rule/],
    [setupOf("nim + kayles", "3 4"), "heaps", /sum of 2 rules/],
    [setupOf("wythoff", "3"), "heaps", /2 heaps, not 1/],
    [setupOf("kayles", "3", { opponent: "nim-bas" }), "opponent", /plays only upto:P and nim/],
  ] as const;
  for (const [setup, field, message] of cases) {
    const told = reply({ action: "start", setup, seed: 1 });
    assert.ok("error" in told, setup.heaps);
    assert.equal(told.field, field);
    assert.match(told.error, message);
  }
});

test("sequences have their published facts", () => {
  const explore = (rule: string, last: string) => ask({ action: "explore", rule, last });
  const dawson = explore("0.07", "40");
  assert.deepEqual(dawson.period.proved, { start: "53", length: "34", saltus: "0" });
  assert.deepEqual(dawson.losingHeaps.numbers, [0, 1, 5, 9, 15, 21, 25, 29, 35, 39]);
  const officers = explore("officers", "30000");
  assert.equal(officers.period.proved, null);
  assert.deepEqual([officers.sparseSpace?.rareCount, officers.sparseSpace?.lastRare], [1584, 20627]);
  assert.equal(explore("lasker", "100").sparseSpace, null);
  assert.deepEqual(explore("nim", "5").points, { losing: [0, 0], rare: [], common: [1, 1, 2, 2, 3, 3, 4, 4, 5, 5] });
});

const references = process.env.TAKEAWAY_REFERENCE_DATA ?? fileURLToPath(new URL("../../../../shared", import.meta.url));
const recordedGames = `${references}/nim_bas/games.tsv`;

test("NIM.BAS repeats its recorded games", { skip: !existsSync(recordedGames) }, () => {
  const lines = readFileSync(recordedGames, "utf8").match(/^\d.*/gm) ?? [];
  assert.ok(lines.length > 0);
  for (const line of lines) {
    const [coins = "", most = "", starter, moves = ""] = line.split("\t");
    const first = starter === "human" ? "you" : "opponent";
    let view = start(`upto:${most}`, coins, { ending: "misere", first, opponent: "nim-bas" });
    for (const move of moves.split(" ")) {
      const take = move.slice(1);
      view = after(view, move.startsWith("C") ? think : touch(0, (sizes(view)[0] ?? 0) - Number(take)));
      assert.equal(view.move, `take ${take}`, line);
      view = after(view, play);
    }
  }
});
