#!/usr/bin/env bats
# Playing, with the command and with the example programs.
# shellcheck disable=SC2154
load helpers

@test "play --json prints each move and the winner, and nim-bas repeats the original" {
  prints '{"player":"computer","heap":0,"take":"1","left":["12"]}
{"player":"human","heap":0,"take":"3","left":["9"]}
{"player":"computer","heap":0,"take":"6","left":["3"]}
{"player":"human","heap":0,"take":"2","left":["1"]}
{"player":"computer","heap":0,"take":"1","left":[]}
{"winner":"human"}' takeaway play upto:6 13 --misere --opponent nim-bas --first computer --json <<<$'3\n2'
}

@test "play explains an illegal move, obeys its commands, and ends with its input" {
  run -0 takeaway play nim 1 3 5 6 --opponent optimal <<<$'9 1\n2 4\nfoo\n3\nundo\nhint\nwhy\ntake 1 from heap 1\nundo'
  for text in "there is no heap 9" "cannot take 4 from a heap of 3" "'foo' is not a whole number" "several heaps" \
    "no move of yours to undo" "Hint: take 1 from heap 1" "nim-sum is 1" "The computer: take" "left unfinished"; do
    [[ $output == *"$text"* ]]
  done
  [[ $(grep -c 'heap 1:  1  o' <<<"$output") == 2 && $output != *$'\e'* ]]
  refuses 2 "nim-bas plays only" takeaway play kayles 5 --opponent nim-bas
}

@test "play takes splits, moves on several heaps, and sums" {
  [[ $(takeaway play kayles 3 <<<'1 leave 1 1') == *"leaving 1 and 1"* ]]
  [[ $(takeaway play grundy 3 <<<'split into 1 2') == *"You win"* ]]
  [[ $(takeaway play wythoff 4 4 <<<'1 4 and 2 4') == *"You win"* ]]
  [[ $(takeaway play staircase 0 3 <<<'2 3') == *"You win"* ]]
  [[ $(takeaway play fibonacci-nim 4 6 <<<4) == *"You win"* ]]
  [[ $(takeaway play upto:2 0 + nim 9 <<<'2 9') == *"You win"* ]]
}

@test "a seed repeats a game" {
  moves() { yes 1 | takeaway play upto:9 300 --opponent random --seed "$1" --json; }
  [[ $(moves 7) == "$(moves 7)" && $(moves 7) != "$(moves 8)" ]]
}

@test "colour is for terminals, and not under NO_COLOR" {
  needs_linux
  [[ $(env -u NO_COLOR script -qec 'takeaway play nim 3' /dev/null <<<quit) == *$'\e[33m'* ]]
  [[ $(NO_COLOR=1 script -qec 'takeaway play nim 3' /dev/null <<<quit) != *$'\e'* ]]
}

@test "nim_bas asks again until a value is in range, and has both endings" {
  run -0 nim_bas <<<$'3\n51\n5\n5\n4\n1\n1\n\n1\n'
  [[ $(grep -o 'How many coins' <<<"$output" | wc -l) == 3 && $output == *"I take 1"* ]]
  # The player takes the last coin: that loses by the screen's rule, and wins by the listing's.
  [[ $(nim_bas <<<$'6\n3\n2\n\n3') == *"I win!" ]]
  [[ $(nim_bas --as-listed <<<$'6\n3\n2\n\n3') == *"You win!" ]]
}

@test "marienbad shows its table, and plays perfectly when asked" {
  for rule in --table --normal; do
    run -0 marienbad --perfect "$rule" < <(for _ in {1..20}; do printf '%s\n' 1 1 2 1 3 1 4 1; done)
    [[ $output == *"I win!" ]]
  done
  [[ $(marienbad --table </dev/null) == *"Blocks:          2 2 4"* ]]
}

@test "the computer takes a prime that it can prove from a heap past 64 bits" {
  for rule in sub:primes sub:1,primes; do
    run -0 --separate-stderr takeaway play $rule 10^30 --first computer --opponent skill:0 --seed 1 --max-work 1e6 --json </dev/null
    [[ ${lines[0]} == '{"player":"computer","heap":0,"take":"'* ]]
  done
}

@test "the computer moves in a game that is too large to solve" {
  run -0 --separate-stderr takeaway play 0.07 2000 --misere --first computer --opponent optimal --max-work 1e6 --json </dev/null
  [[ ${lines[0]} == '{"player":"computer","heap":0,"take":"2"'* ]]
  [[ $stderr == *'so within:1000000 takes over from optimal'* ]]
  run -0 --separate-stderr takeaway play 0.07 2000 --misere --first computer --max-work 1e6 --json </dev/null
  [[ ${lines[0]} == '{"player":"computer","heap":0,"take":"2"'* && -z $stderr ]]
}
