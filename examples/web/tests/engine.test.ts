// The bridge's own logic, against brute force and published values.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import type { Action, Pairs, Question, Sequence, View } from "../page/protocol";
import { after, ask, explore, play, reply, setupOf, sizes, start, think, touch } from "./engine";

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

/** The moves that a player can pick by touching only what the page makes a button. */
function legalPicks(first: View): View[] {
  const touches = first.board.rows.flatMap((shown, row): Action[] => {
    if (shown.form !== "drawn" || !shown.isPlayable) return [];
    const places = range(shown.pieces.length);
    return [
      ...(shown.gesture === "none" ? [] : places.map((piece) => touch(row, piece))),
      ...(shown.cuts === null ? [] : places.slice(1).map((gap): Action => ({ action: "touch-gap", row, gap }))),
    ];
  });
  const seen = new Map([[first.record, first]]);
  for (const view of seen.values()) {
    for (const next of touches.map((each) => after(view, each))) {
      if (!seen.has(next.record)) seen.set(next.record, next);
    }
  }
  return [...seen.values()].filter((view) => view.move !== null);
}

function reachable(first: View): string[] {
  return [...new Set(legalPicks(first).map((view) => key(sizes(after(view, play)))))].sort();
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
    ["4.1", [4, 1]],
    ["4.01", [4, 0, 1]],
    ["0.1005", [0, 1, 0, 0, 5]],
    ["8.2", [8, 2]],
  ];
  for (const [rule, digits] of codes) {
    for (const heap of [1, 2, 4, 6]) {
      const legal = [...new Set(options(digits, heap).map(key))].sort();
      assert.deepEqual(reachable(start(rule, String(heap))), legal, `${rule} on ${String(heap)}`);
    }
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

test("only the pieces that a legal move takes are offered", () => {
  const offered = (rule: string, heap: string): unknown => {
    const [row] = start(rule, heap).board.rows;
    return row?.form === "drawn" && row.pieces.map((piece) => Number(piece.isOffered)).join("");
  };
  assert.deepEqual([offered("sub:1,3", "5"), offered("0.04", "5"), offered("0.02", "2")], ["00101", "01110", "00"]);
});

test("a large heap has only the fields that its moves need", () => {
  const fields = (rule: string): unknown => {
    const [row] = start(rule, "100").board.rows;
    return row?.form === "typed" && [row.take !== null, row.splitOff !== null];
  };
  assert.deepEqual(["grundy", "4.1"].map(fields), [[false, true], [false, true]]);
  assert.deepEqual(["nim", "0.31"].map(fields), [[true, false], [true, false]]);
  assert.deepEqual(["lasker", "kayles"].map(fields), [[true, true], [true, true]]);
});

test("every kind of rule states its moves, also when one is refused", () => {
  const cases = [
    ["0.333", "Take 1, 2 or 3 from one row."],
    ["sub:2..7,9", "Take 2 to 7 or 9 from one row."],
    ["{1, 3, ..., 99}", `Take ${range(22).map((half) => 2 * half + 1).join(", ")}, … or 99 from one row.`],
    ["allbut:2,3", "Take 1, or 4 or more from one row."],
    ["sub:3,powers:2", "Take 1, 2, 3, 4, 8, 16, 32, 64, … from one row (3, powers of 2)."],
    ["0.77", "Take 1 or 2 side by side from anywhere in a row."],
    ["4.01", "Take 2, if that is a whole row. Or split a row into two parts and take nothing."],
    ["0.[02]", "Take 2, 4, 6, 8, … from the end of a row, but not the whole row."],
    ["0.08!", "Take 2 from a row and split the rest into three unequal parts."],
    ["grundy", "Split a row into two unequal parts and take nothing."],
    ["moore:3", "Take any numbers from up to 3 rows at once."],
  ] as const;
  for (const [rule, moves] of cases) assert.equal(start(rule, "5 5").rules[0]?.moves, moves);
  assert.equal(start("{1, 3, ..., 99}", "5").rules[0]?.title, "sub:1,3,5,7,9,11,13,15,17,19,21,…");
  const sum = start("0.77 + 0.137 + upto:2", "3 | 4 | 5");
  assert.deepEqual(sum.board.terms.map((term) => term.title), ["Kayles", "Dawson’s chess", "upto:2"]);
  assert.match(after(sum, touch(2, 0)).fault, /not allowed\. Take 1 or 2 from one row\.$/);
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

test("misère play switches when one value above 1 is left", () => {
  const isSwitch = (rule: string, heaps: string, ending = "misere"): unknown => start(rule, heaps, { ending }).lesson?.isSwitch;
  assert.deepEqual(["1 2 4", "1 1 4", "1 1 1"].map((heaps) => isSwitch("nim", heaps)), [false, true, true]);
  assert.deepEqual([isSwitch("upto:3", "4 2"), isSwitch("nim", "1 1 4", "normal")], [true, false]);
});

test("a lone pile is taught by the sizes to leave", () => {
  const advice = (heap: string): unknown => start("upto:3", heap, { ending: "misere" }).lesson?.advice;
  assert.equal(advice("14"), "To win, leave a size that loses: 1, 5, 9 or 13.");
  assert.equal(advice("13"), "To win, leave a size that loses: 1, 5 or 9. But there is no such move here.");
});

/** Whether a pick does what the advice under it asks, judged by what Learn shows of the pick. */
function obeysAdvice(pick: View): boolean {
  assert.ok(pick.lesson !== null && pick.move !== null);
  const { advice, table, quotient } = pick.lesson;
  const listed = advice.split(/[:,.] ?| or /);
  if (advice.includes("a size")) return listed.includes(table?.lines[0]?.size ?? "");
  if (advice.includes("pair")) return advice.includes(`(${sizes(after(pick, play)).join(", ")})`);
  if (quotient !== null) return listed.includes(quotient.product);
  if (table === null) return listed.includes(pick.move);
  const modulus = Number(/multiple of (\d)/.exec(advice)?.[1] ?? 2);
  if (!advice.includes("above 1")) return table.columns.every(({ count }) => count % modulus === 0);
  return table.columns.every(({ power, count }) => (power === 0 ? count % modulus === 1 : count === 0));
}

test("whoever follows Learn from a won position wins the game", () => {
  const games = [
    ["nim", "1 3 4"],
    ["upto:3", "4 2"],
    ["upto:3", "6 7"],
    ["sub:1,3,4", "12"],
    ["kayles", "3 5"],
    ["wythoff", "4 5"],
    ["moore:2", "2 3 1"],
    ["fibonacci-nim", "12"],
    ["staircase", "0 3 1 2"],
  ] as const;
  for (const [rule, heaps] of games) {
    // Misère staircase Nim is searched, and has no advice.
    for (const ending of rule === "staircase" ? ["normal"] : ["normal", "misere"]) {
      for (const seed of range(2)) {
        let view = start(rule, heaps, { ending, opponent: "random" }, seed);
        while (view.winner === null) {
          const chosen = view.isComputersTurn ? after(view, think) : legalPicks(view).filter(obeysAdvice).at(-seed);
          assert.ok(chosen !== undefined, `${rule} on ${sizes(view).join(" ")}, ${ending}`);
          view = after(chosen, play);
        }
        assert.equal(view.winner, 0, `${rule} on ${heaps}, ${ending}`);
      }
    }
  }
});

test("a pick that does what Learn advises wins, and just a winning pick marks no column", () => {
  for (const [rule, digits] of [["nim", nim], ["upto:3", [0, 3, 3, 3]], ["kayles", kayles]] as const) {
    for (const ending of ["normal", "misere"]) {
      const wins = bruteForce([...digits], ending === "misere");
      for (const heaps of ["4 2", "1 1 3", "6 2", "1 1", "5 4", "3 5 1"]) {
        const view = start(rule, heaps, { ending });
        const picks = legalPicks(view);
        for (const pick of picks) {
          const isWinning = !wins(sizes(after(pick, play)));
          const where = `${rule} on ${heaps}, ${ending}: ${pick.move ?? ""}`;
          assert.ok(isWinning || !obeysAdvice(pick), where);
          if (pick.lesson?.table) assert.equal(pick.lesson.table.columns.every((column) => column.isBalanced), isWinning, where);
        }
        assert.equal(picks.some(obeysAdvice), wins(sizes(view)), `${rule} on ${heaps}, ${ending}`);
      }
    }
  }
});

test("Learn has the theorem of each game on a whole position", () => {
  assert.match(start("wythoff", "6 8").lesson?.advice ?? "", /lost pair, such as \(3, 5\)/);
  assert.match(start("fibonacci-nim", "20").lesson?.advice ?? "", /20 = 13 \+ 5 \+ 2/);
  assert.deepEqual(start("moore:2", "3 3 3 1").lesson?.table?.columns.map((column) => column.isBalanced), [true, false]);
  assert.deepEqual(start("staircase", "7 2 9 3").lesson?.table?.lines.map((line) => line.value), ["0", "2", "0", "3"]);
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

function values(rule: string, last: string, more?: Partial<Question>): Sequence {
  const explored = explore(rule, last, more);
  assert.ok(explored.kind === "values");
  return explored;
}

function pairs(rule: string, last: string, more?: Partial<Question>): Pairs {
  const explored = explore(rule, last, more);
  assert.ok(explored.kind === "pairs");
  return explored;
}

test("sequences have their published facts", () => {
  const dawson = values("0.07", "40");
  assert.deepEqual(dawson.period?.proved, { start: "53", length: "34", saltus: "0" });
  assert.deepEqual(dawson.losingHeaps.items, [0, 1, 5, 9, 15, 21, 25, 29, 35, 39]);
  const officers = values("officers", "30000");
  assert.equal(officers.period?.proved, null);
  assert.deepEqual([officers.sparseSpace?.rareCount, officers.sparseSpace?.lastRare], [1584, 20627]);
  assert.equal(values("lasker", "100").sparseSpace, null);
  assert.deepEqual(values("nim", "5").points, { losing: [0, 0], rare: [], common: [1, 1, 2, 2, 3, 3, 4, 4, 5, 5] });
});

test("a pattern is kept however far the plot goes, and no value is listed as both rare and common", () => {
  assert.deepEqual(values("0.3F", "1500").period?.observed, { start: "0", length: "6", saltus: "3" });
  const period = values("sub:powers:2", "20001").period;
  assert.equal((period?.proved ?? period?.observed)?.length, "3");
  const space = values("dawsons-chess", "200").sparseSpace;
  assert.ok(space?.dependsOnParity);
  assert.deepEqual([...space.rareValues.items, ...space.commonValues.items].sort(), [0, 1, 2, 3, 4, 5, 7, 8, 9]);
});

test("misère values and lost pairs agree with brute force", () => {
  for (const ending of ["normal", "misere"]) {
    const wins = bruteForce(kayles, ending === "misere");
    const lost = range(8).flatMap((a) => range(8).map((b) => [a, b])).filter((pair) => !wins(pair));
    assert.deepEqual(pairs("kayles", "7", { ending, plot: "pairs" }).losingPairs.items, lost);
    assert.deepEqual(pairs("kayles + kayles", "7", { ending }).losingPairs.items, lost);
    assert.deepEqual(values("kayles", "12", { ending }).losingHeaps.items, range(13).filter((heap) => !wins([heap])));
  }
  assert.deepEqual(values("nim", "4", { ending: "misere" }).firstValues, [1, 0, 2, 3, 4]);
  assert.deepEqual(pairs("wythoff", "7").losingPairs.items.join(" "), "0,0 1,2 2,1 3,5 4,7 5,3 7,4");
});

test("Explore plots every rule that its error offers", () => {
  const told = reply({ action: "explore", question: { rule: "zzz", last: "9", ending: "normal", plot: "values" } });
  const offered = "error" in told ? (told.error.split("choose from ")[1]?.split(", ") ?? []) : [];
  assert.ok(offered.includes("wythoff"));
  for (const rule of offered) assert.ok(explore(rule, "9").losingCount > 0, rule);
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
