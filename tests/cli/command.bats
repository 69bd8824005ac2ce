#!/usr/bin/env bats
# shellcheck disable=SC2154
load helpers

@test "solve gives the documented JSON" {
  prints '{"outcome":"win","moves":[{"heap":0,"take":"1","left":[]}]}' takeaway solve nim 1 3 5 6 --misere --json
  prints '{"outcome":"loss","moves":[],"grundy":"0"}' takeaway solve grundy 7 --json
  prints '{"outcome":"win","moves":[{"heap":0,"take":"18446744073709551613","left":["3"]}],"grundy":"18446744073709551619"}' \
    takeaway solve nim 2^64 3 --json
  prints '{"outcome":"win","moves":[{"heap":0,"take":"2","left":["1"],"also":[{"heap":1,"take":"2"}]}],"grundy":"2"}' \
    takeaway solve wythoff 3 4 --json
  [[ $(takeaway solve 4.0 1e30 --all --cap 5 --json | jq -c '[(.moves | length), .cap, .truncated]') == '[5,5,true]' ]]
  [[ $(takeaway solve wythoff 1e30 5 --json | jq -c '[.outcome, .grundy]') == '["win",null]' ]]
  run -0 takeaway solve moore:2 30 40 50 60 --json --max-work 1e6
  [[ $(jq .grundy <<<"$output") == null ]]
}

@test "rules and heaps are taken as people write them" {
  expected=$(takeaway solve sub:1,3,4 10 12 8)
  prints "$expected" takeaway solve '{1, 3, 4}' '[10, 12, 8]'
  prints "$expected" takeaway solve '{1,' 3, '4}' 010,12,08
  prints "$expected" takeaway solve ' SUB : 1, 3..4 ' 1e1 1_2 2^3
}

@test "rules and heaps are taken as books print them" {
  prints 'The player to move wins: take 1, leaving 99.' takeaway solve '{1,2,...,10}' 100
  prints "$(takeaway solve nim 3 3)" takeaway solve nim 3+3
  prints "$(takeaway solve nim 3 3)" takeaway solve nim 3 + 3
  prints "$(takeaway solve 0.77 1023 2000)" takeaway solve '·77' '2¹⁰−1' '2×10³'
  prints 'The player to move loses against best play.' takeaway solve sub:1,primes 100
  prints 'The player to move loses against best play.' takeaway solve sub:powers:2 10^250 --misere
  prints 'Proved: the misere wins and losses have period 6 from heap 0.' takeaway period sub:1,prime-powers --misere
  refuses 3 'no period exists' takeaway solve sub:squares 1e18
  [[ $(takeaway grundy '0.4!' --to 9 | xargs) == '0 0 0 0 1 1 2 0 0 3' ]]
  prints "$(takeaway solve nim 12 3)" takeaway solve ｎｉｍ '１２、３'
  refuses 2 "type 'sub:primes'" takeaway solve primes 20
  refuses 2 "type '3'" takeaway solve nim '*3+*5'
  refuses 2 "put a set in quotes" takeaway solve {1,3,4} 100
  refuses 2 "a rule after each '+'" takeaway solve fibonacci-nim 10 + 12
  refuses 2 "'11,356' is ambiguous" takeaway solve sub:squares 11,356
  refuses 2 "'1,236' is ambiguous" takeaway solve nim '[1,236]'
  prints "$(takeaway solve nim 16)" takeaway solve nim '[2^3+8]'
  refuses 2 "'21 000' is ambiguous" takeaway solve upto:3 21 000
  refuses 2 "'2^64 +2' is ambiguous" takeaway solve upto:2 2^64 +2
  refuses 2 "may have been rounded" takeaway grundy nim --from 1.23457E+15 --to 1e16
  prints "$(takeaway solve upto:3 9 + nim 14)" takeaway solve upto:3+nim '9 | 14'
  prints 'The player to move loses against best play.' takeaway solve treblecross 6
}

@test "every command takes a preset" {
  prints "$(takeaway solve nim 1 3 5 7 --misere)" takeaway solve marienbad
  prints "$(takeaway solve nim 1 1 --misere)" takeaway solve marienbad --file - <<<'1 1'
  prints "$(takeaway play nim 1 3 5 7 --misere --seed 1 <<<'4 7')" takeaway play marienbad --seed 1 <<<'4 7'
  prints "$(takeaway solve nim 2 + upto:3 21 --misere)" takeaway solve nim 2 + twenty-one --misere
  refuses 2 "needs --misere" takeaway solve nim 2 + marienbad
  prints 'Proved: the misere wins and losses have period 1 from heap 2.' takeaway period marienbad
  prints "$(takeaway quotient upto:3)" takeaway quotient twenty-one --misere
  [[ $(takeaway match twenty-one --players nim-bas,random --exact) == *173/216* ]]
}

@test "text counts stairs from 1, and an explanation gives the formula of the values" {
  [[ $(takeaway solve staircase 0 2) == *"take 2 from stair 2"* ]]
  takeaway solve staircase 2 2 2 --losing | grep -qxF '[1, 0, 2]'
  [[ $(takeaway solve upto:3 21 --misere --explain | tr '\n' ' ') == *"remainder modulo 4"*"remainder is 1."* ]]
  [[ $(takeaway solve upto:3 4 2 --misere --explain) == *"To win, leave no value above 1, and an odd"* ]]
  [[ $(takeaway solve kayles 10^9 --misere --explain) == *"products that lose: a, b^2,"* ]]
}

@test "the lost heaps from a sieve are those of the general search" {
  for rule in sub:squares sub:2,5,7 sub:1,primes; do
    for flag in --json --misere; do
      # A second heap of 0 adds no position, but keeps the sieve out.
      prints "$(takeaway solve $rule 300 0 --losing $flag)" takeaway solve $rule 300 --losing $flag
    done
  done
  takeaway solve sub:squares 1e6 --losing --max-work 2e7 >/dev/null
}

@test "reading and printing count towards the limits" {
  refuses 3 "line 1: the work limit" takeaway solve nim --file - --max-work 1000 <<<'1e199999 1e199999'
  refuses 3 "the work limit" takeaway solve nim 2^600000 --max-work 1e7
  refuses 3 "line 1: the memory limit" takeaway solve nim --file - --max-memory 1M < <(yes 2^600000 | head -200 | xargs)
}

@test "sets with long runs or huge amounts keep to the memory limit" {
  needs_linux
  type -P time || skip "this needs GNU time"
  peak_kib() {
    command time -q -o peak -f %M takeaway "$@" >/dev/null 2>&1 || (($? == 3))
    cat peak
  }
  most=$(($(peak_kib --version) + 10240 * 5 / 4))
  (($(peak_kib solve sub:1..900000,4000000 2200000 77 --max-memory 10M) <= most))
  (($(peak_kib period sub:1,40000000 --max-memory 10M) <= most))
  (($(peak_kib period sub:1..500000,40000000 --max-memory 10M) <= most))
}

@test "threads that cannot start leave the work to those that did" {
  needs_linux
  sum=$(takeaway grundy 0.6 --to 40000 --checksum)
  prints "$sum" bash -c 'ulimit -v 60000; takeaway grundy 0.6 --to 40000 --checksum --threads 256'
  # No second stack of this size fits.
  prints "$sum" bash -c 'ulimit -s 1000000 -v 400000; takeaway grundy 0.6 --to 40000 --checksum --threads 2'
}

@test "the moves in a huge heap are written in full, and cheaply" {
  takeaway solve 4.0 10^5000+40 --all --cap 60 --json --max-work 3e6 >moves
  [[ $(jq -r '.moves[0].left[1], .moves[59].left[1]' moves | xargs) =~ ^10{4998}39\ 9{4998}80$ ]]
  [[ $(takeaway solve nim 10^5000-1 10^5000 --explain) == *'999999999999... (5000 digits)'*'100000000000... (5001 digits)'* ]]
}

@test "a question that no limit would let through gets no advice to raise one" {
  for question in "solve "{sub:squares,0.6,sub:1\,10^12}" 10^30" "grundy 0.6 --to 10^18" "grundy wythoff --to 10^18"; do
    # shellcheck disable=SC2086
    refuses 3 "no machine could go far enough" takeaway $question
    [[ $stderr != *raise* ]]
  done
  refuses 3 "no theorem here proves a misere period" takeaway period lasker --misere
}

@test "bad input gives status 2 and names the cause" {
  refuses 2 "did you mean 'kayles'" takeaway solve kayels 3
  refuses 2 "did you mean 'solve'" takeaway slove nim 3
  refuses 2 "a command is missing" takeaway
  refuses 2 "'-3' is negative" takeaway solve nim 1 -3
  refuses 2 "'x' is not a whole number" takeaway solve nim x
  refuses 2 "at least 1, but it is 0" takeaway solve sub:0,1 3
  refuses 2 "at least one heap" takeaway solve nim
  refuses 2 "a rule is missing" takeaway solve nim 3 +
  refuses 2 "more than 200000 digits" takeaway solve nim 10^1000000000
  refuses 2 "--bogus" takeaway solve nim 3 --bogus
  refuses 2 "no heaps, but found '5'" takeaway period kayles 5
  refuses 2 "unknown kernel 'sse'" takeaway grundy nim --to 3 --kernel sse
  refuses 2 "threads must be" takeaway grundy nim --to 3 --threads 0
  refuses 2 "one rule on single heaps" takeaway period moore:2
  refuses 2 "two strategies" takeaway match nim 3 --players optimal
  refuses 2 "nim-bas plays only" takeaway match kayles 3 --players nim-bas,random
}

@test "a limit gives status 3 and names the flag that raises it" {
  refuses 3 --max-work takeaway solve 0.6 10^30 --max-work 1e7
  prints "$(takeaway solve 0.354 10^30)" takeaway solve 0.354 10^30 --max-memory 16M
  refuses 3 --max-memory takeaway solve sub:squares 10^12
  refuses 3 --max-memory takeaway grundy 0.6 --to 2e6 --no-period --max-memory 1MiB
  refuses 3 --max-work takeaway solve 0.6 900 800 --misere --max-work 10M
  refuses 3 --max-work takeaway match upto:3 10^18 --players random,random --max-work 1e7
  refuses 3 --max-work takeaway period 0.6 --json --max-work 1e7
  [[ $(jq -c '[.proved, .searched_to > 1000]' <<<"$output") == '[false,true]' ]]
  refuses 3 "not known to end" takeaway quotient 0.26 --json --max-work 1e8
  [[ $(jq -c '[.periodic, .order > 20]' <<<"$output") == '[false,true]' ]]
}

@test "grundy prints each format" {
  prints $'0\n1\n2\n3\n1' takeaway grundy kayles --to 4
  prints $'heap,grundy\n0,0\n1,1' takeaway grundy kayles --to 1 --format csv
  prints $'0 0\n1 1' takeaway grundy kayles --to 1 --format bfile
  prints 1000005 takeaway grundy kayles --to 2 --checksum
  prints $'3 3\n4 1' takeaway grundy kayles --from 3 --to 4 --format bfile
  prints '{"rule":"0.77","from":0,"values":[0,1,2]}' takeaway grundy kayles --to 2 --json
  [[ $(takeaway grundy kayles --to 200 --checksum --stats --json | jq -c '[(.checksum | type), .largest]') == '["string",8]' ]]
  [[ $(takeaway grundy kayles --to 8 --misere | xargs) == '1 0 2 3 0 1 3 2 1' ]]
  run --separate-stderr takeaway grundy 0.6 --to 500 --misere --json --max-work 3e6
  [[ $status == 3 && $stderr == *"the values end at heap $(jq '.values | length - 1' <<<"$output"):"* ]]
  prints "$output" takeaway grundy 0.6 --to "$(jq '.values | length - 1' <<<"$output")" --misere --json
  refuses 2 "is past --to" takeaway grundy kayles --from 5 --to 4
  refuses 2 "does not fit in 64 bits" takeaway grundy 0.6 --to 10^30
  prints $'0 1 2\n1 2 0\n2 0 1' takeaway grundy wythoff --to 2
  prints '{"rule":"wythoff","from":1,"values":[[2,0],[0,1]]}' takeaway grundy wythoff --from 1 --to 2 --json
  prints $'1 0 2\n0 2 1\n2 1 0' takeaway grundy wythoff --to 2 --misere
  [[ $(takeaway grundy nim --from 2^53-1 --to 2^53 --json | jq -c .values) == '[9007199254740991,"9007199254740992"]' ]]
  diff <(takeaway grundy nim --to 30000 --json | jq '.values[]') <(seq 0 30000)
  refuses 3 --max-work takeaway grundy nim --to 1e6 --format bfile --max-work 2e6
  prints "$(takeaway grundy 0.56 --to 1e6 --checksum)" takeaway grundy 0.56 --to 1e6 --checksum --no-period --threads 2 --kernel scalar
}

@test "solve gives the reduced form, or refuses one that is too long" {
  [[ $(takeaway solve kayles 5 --form) == *'The reduced misere form is {{3,2},3,2,1}.' ]]
  [[ $(takeaway solve nim 2 + wythoff 1 1 --form --json | jq -r .form) == '{3,2}' ]]
  refuses 3 --max-memory takeaway solve kayles 30 --form --max-memory 20M
}

@test "period, quotient and match give the documented JSON" {
  [[ $(takeaway period kayles --json) == '{"proved":true,"preperiod":71,"period":12,"saltus":0'* ]]
  [[ $(takeaway period sub:1,4,10 --json | jq .outcomes.preperiod) == 11 ]]
  [[ $(takeaway period upto:9007199254740992 --json | jq .period) == '"9007199254740993"' ]]
  [[ $(takeaway period sub:2,5,7 --misere --json | jq -c '[.of, .period]') == '["outcomes",22]' ]]
  last_lost=$(takeaway grundy allbut:1,3 --to 99 --misere --format bfile | sed -n 's/ 0$//p' | tail -1)
  [[ $(takeaway period allbut:1,3 --misere --json | jq -c '[.preperiod - 1, .period]') == "[$last_lost,1]" ]]
  [[ $(takeaway period kayles --misere) == *"period 12 from heap 71." ]]
  [[ $(takeaway quotient kayles --json) == '{"order":40,"p_portion":9,'* ]]
  [[ $(takeaway match upto:3 21 --misere --players nim-bas,random --exact --json) == '{"first_wins":0.8009'*'"173/216"}' ]]
  takeaway match upto:3 21 --misere --players nim-bas,random --json | jq -e '.first_wins > 0.785 and .first_wins < 0.815'
}

@test "an answer says which numbers were not read as heaps" {
  [[ $(takeaway solve staircase 2 1 2) == *"staircase, 2, is read as the floor"* ]]
  [[ $(takeaway solve fibonacci-nim 3 3) == *"second number, 3, is read as a limit"* ]]
}

@test "a survey names each rule and its limit, and goes on after a hard one" {
  summary() { jq -r '"\(.rule):\(.period):\(.stopped_by)"' <<<"$output" | xargs; }
  run -3 --separate-stderr takeaway period 0.6 kayles '{1,' '4}' --json --max-work 1e6
  [[ $(summary) == '0.6:null:work 0.77:12:null sub:1,4:5:null' && -z $stderr ]]
  run -3 --separate-stderr takeaway quotient --file - --skip 1 --json --max-work 1e7 <<<$'code\n0.26 # hard\r\n\n"0.123",'
  [[ $(summary) == '0.26:null:work 0.123:5:null' ]]
  prints $'0.77: Proved: the Grundy values have period 12 from heap 71.\n0.07: Proved: the Grundy values have period 34 from heap 53.' \
    takeaway period kayles 0.07
  refuses 2 "line 2: unknown rule 'x'" takeaway period --file - <<<$'0.77\nx'
  refuses 2 "one rule" takeaway period 0.77 0.07 --checkpoint saved
  refuses 3 "raise --to" takeaway period sub:1,8,31,38,39 --to 10 --misere
  [[ $output == *"up to heap 10." ]]
}

@test "a closed pipe or a full disk is a failure, not a crash" {
  needs_linux
  run -1 bash -o pipefail -c 'takeaway grundy nim --to 1e7 | head -1'
  [[ $output == 0 ]]
  for command in "solve nim 3" "grundy nim --to 1e6" --help --version; do
    refuses 1 "No space left" bash -c "takeaway $command >/dev/full"
  done
  refuses 1 "No space left" takeaway grundy nim --to 9 --plot /dev/full
}

@test "a plot is well-formed and small, and shows the rule as text" {
  takeaway grundy $'0.\t56' --to 1e7 --plot periodic.svg
  takeaway grundy "Dawson's chess" --to 200 --plot named.svg
  takeaway grundy 0.06 --to 30000 --plot noisy.svg
  xmllint --noout ./*.svg
  [[ -z $(find . -name '*.svg' -size +976k) ]]
  grep -q 'proved period 144 from heap 326640' periodic.svg
  grep -q 'rare (46 heaps)' periodic.svg
  [[ $(xmllint --xpath 'string(/*/*[1])' named.svg) == "Grundy values of Dawson's chess" ]]
}

@test "a plot of lost positions has a dot for each" {
  takeaway grundy kayles --to 3 --misere --plot misere.svg
  [[ $(grep -o '^M[0-9 ]*' misere.svg | xargs) == 'M150 0 M0 67 M300 133 M450 200' ]] # 1, 0, 2, 3
  takeaway solve wythoff 5 4 --losing --plot lost.svg
  xmllint --noout lost.svg
  # (0, 0), (2, 1), (1, 2) and (5, 3), on a grid of 450 by 200
  [[ $(grep -o '^M[0-9]* [0-9]*h0' lost.svg | xargs) == 'M0 0h0 M180 50h0 M90 100h0 M450 150h0' ]]
  refuses 2 "two heaps" takeaway solve nim 3 4 5 --losing --plot lost.svg
  refuses 3 "work limit" takeaway solve nim 1e30 1e30 --losing --plot lost.svg
}

@test "every example in --help runs" {
  for command in "" solve grundy period quotient play match; do
    # shellcheck disable=SC2086
    takeaway $command --help | grep '^  takeaway ' >>examples
  done
  while read -r example; do $example </dev/null >/dev/null; done <examples
  (($(wc -l <examples) > 10))
  takeaway --help | grep -qx 'Presets, in misere play:'
}

@test "games on a whole position are terms of a sum" {
  prints 'The player to move wins: take 3 from heap 1 and 3 from heap 2.' takeaway solve wythoff 3 5 + nim 2
  prints 'The player to move wins: take 4 from heap 2, leaving 8.' takeaway solve fibonacci-nim 10 + fibonacci-nim 12
  [[ $(takeaway solve wythoff 3 5 + nim 2 --explain) == *'1    3 5      0'* ]]
  [[ $(takeaway solve wythoff 0 1 + nim 1 --misere --json | jq -r .outcome) == win ]]
  [[ $(takeaway solve nim 1 + staircase 0 2) == *'take 1 from stair 3 and put them one stair down'* ]]
  refuses 2 "2 heaps, not 1" takeaway solve wythoff 1 + nim 1
}
