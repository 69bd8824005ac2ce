#!/usr/bin/env bats
# Position files and checkpoints.
# shellcheck disable=SC2154
load helpers

@test "a position file gives the same answers however it was saved" {
  printf '1 3 5 6\n1000 2\n2 2\n' >plain
  expected=$(takeaway solve nim --file plain --json)
  [[ $(wc -l <<<"$expected") == 3 ]]
  for text in '1,3,5,6\r\n1000,2,,\r\n2,2,,' '\xef\xbb\xbf1;3;5;6\r1e3;2\r;;;\r2;2\r' '# games\n1\t3\t5\t6 # first\n\n1_000\t2\n2\t2\n' \
    '"1","3","5","6"\n"1000",2.0\n"2 2"\n' '[1, 3, 5, 6],\n"(1000, 2)"\n'"'2', '2'\n"; do
    # shellcheck disable=SC2059
    printf "$text" >variant
    prints "$expected" takeaway solve nim --file variant --json
    [[ -z $stderr ]]
  done
  for encoding in UTF-16LE UTF-16BE; do
    printf '\xef\xbb\xbf' | cat - plain | iconv -f UTF-8 -t "$encoding" >variant
    prints "$expected" takeaway solve nim --file - --json <variant
  done
  printf 'Positions for 2026\nheap 1,heap 2,heap 3,heap 4\n' | cat - plain >variant
  prints "$expected" takeaway solve nim --file variant --json
  [[ -z $stderr ]]
  prints 'The player to move loses against best play.' takeaway solve upto:3 + nim --file - <<<'4, 1 + 1'
}

@test "what is ambiguous or wrong in a position file is refused with its line" {
  for line in 1.000 1,000 '"1,234",5' '1,5;2' '1 000;2'; do
    refuses 2 "line 2: " takeaway solve nim --file - <<<$'9 9 9\n'"$line"
    [[ $stderr == *"is ambiguous"* ]]
  done
  refuses 2 "line 1: the heap 'x5'" takeaway solve nim --file - <<<'1 3 x5'
  refuses 2 "line 2: the row 'total 4'" takeaway solve nim --file - <<<$'1 3\ntotal 4'
  refuses 2 "line 1: the heap 'NaN'" takeaway solve nim --file - <<<$'NaN,3\n1,2'
  refuses 2 "line 1: the heap 'n/a'" takeaway solve nim --file - <<<$'n/a 3 5\n1 2'
  refuses 2 "line 1: the heap '#DIV/0!'" takeaway solve nim --file - <<<'1,#DIV/0!,5'
  refuses 2 "no row of heaps" takeaway solve nim --file /dev/null
  refuses 2 "--columns" takeaway solve nim --file - <<<$',a,b\n0,1,3'
  refuses 2 "no row of heaps" takeaway solve nim --file - <<<'hello'
  refuses 2 "not text" takeaway solve nim --file /dev/zero
  refuses 2 "longer than 16 MiB" bash -c 'tr "\0" 1 </dev/zero | takeaway solve nim --file -'
  refuses 2 "No such file" takeaway solve nim --file absent
  refuses 2 "Is a directory" takeaway solve nim --file .
}

@test "a file may have counts and other columns" {
  outcomes() { takeaway solve "$@" --file - --json | jq -r .outcome | xargs; }
  prints 'win loss' outcomes nim --misere --layout contest <<<$'2\n2\n1 1\n3\n2 1 3'
  prints 'loss win win' outcomes sub:2,5 --layout counted <<<$'2 5 12\n3 2 4 7\n4 2 3 7 12'
  prints loss outcomes nim --columns 2-4 <<<'7,1,2,3,-1'
  prints loss outcomes nim --columns a,b,c <<<$'id,a,b,c,result\n7,1,2,3,-1'
  refuses 2 "add --layout contest" takeaway solve nim --file - <<<$'2\n2\n1 1\n3\n2 1 3'
  [[ -z $output ]]
  prints 'loss win' outcomes nim --skip 1 <<<$'2\n6 6\n2 7'
  prints 'win loss win' outcomes nim --layout plain <<<$'2\n6 6\n2 7'
  refuses 2 "an entry is empty" takeaway solve staircase --file - <<<',3,0'
}

@test "writing a file keeps its mode and its links, and harms no other" {
  takeaway grundy 0.6 --to 500 --checkpoint saved --checksum
  chmod 640 saved
  echo mine >saved.partial
  ln -s saved link
  takeaway grundy 0.6 --to 5000 --checkpoint link --checksum
  [[ -L link && $(stat -c %a saved) == 640 && $(<saved.partial) == mine ]]
  (($(wc -c <saved) > 5000))
  ln -s absent dangling
  (umask 027 && takeaway grundy kayles --to 20 --plot dangling)
  [[ -L dangling && $(stat -c %a absent) == 640 ]]
}

@test "a descriptor, a device or a pipe is written as a stream" {
  takeaway grundy kayles --to 20 --plot plot.svg
  echo first >log
  takeaway grundy kayles --to 20 --plot /dev/stdout >>log
  takeaway grundy kayles --to 20 --plot /dev/fd/7 7>>log
  refuses 1 "cannot write" takeaway grundy kayles --to 20 --plot /dev/stdin <log
  cmp log <(echo first && cat plot.svg plot.svg)
  mkfifo pipe
  takeaway grundy kayles --to 20 --plot pipe &
  cmp pipe plot.svg
  wait $!
  [[ -p pipe ]]
}

@test "a checkpoint resumes to the same values" {
  takeaway grundy officers --to 20000 --checkpoint saved --checksum
  prints "$(takeaway grundy 0.6 --to 60000 --checksum)" takeaway grundy 0.6 --to 60000 --checkpoint saved --checksum
  cp saved before
  prints "$(takeaway grundy 0.6 --to 9)" takeaway grundy 0.6 --to 9 --checkpoint saved
  cmp saved before
}

@test "a run longer than memory resumes from a small checkpoint" {
  refuses 3 --max-work takeaway period 0.354 --checkpoint saved --max-work 4e7
  (($(wc -c <saved) < 1000000))
  [[ $(takeaway period 0.354 --checkpoint saved) == *"period 1180 from heap 10061916." ]]
  local whole
  whole=$(takeaway grundy 0.104 --to 2e7 --checksum --stats)
  refuses 3 --max-work takeaway grundy 0.104 --to 2e7 --checksum --stats --max-memory 8M --checkpoint part --max-work 2.5e7
  prints "$whole" takeaway grundy 0.104 --to 2e7 --checksum --stats --max-memory 8M --checkpoint part
  prints "$(takeaway grundy 0.104 --from 9999990 --to 1e7)" takeaway grundy 0.104 --from 9999990 --to 1e7 --checkpoint part
}

@test "a version 2 file opens" {
  cp "$BATS_TEST_DIRNAME/../data/sub-2-5-7.v2.2a02945.checkpoint" saved
  prints "$(takeaway grundy sub:2,5,7 --to 5000 --checksum)" takeaway grundy sub:2,5,7 --to 5000 --checksum --checkpoint saved
  [[ $(takeaway period sub:2,5,7 --checkpoint saved) == *"Grundy values have period 22 from heap 0."* ]]
}

# in_instalments WORK ARGUMENTS...: repeats the command with little work until it answers as one
# long run does. The file never has fewer heaps than before.
in_instalments() {
  local heaps=0 now tries=0
  until takeaway "${@:2}" --max-work "$1" --checkpoint saved >answer 2>/dev/null; do
    now=$(od -An -tu8 -j$((17 + ${#3})) -N8 saved)
    ((now >= heaps && ++tries < 200))
    heaps=$now
  done
  ((tries > 1))
  diff answer <(takeaway "${@:2}")
  rm saved
}

@test "a run in instalments never loses heaps, and ends" {
  in_instalments 1e7 grundy 0.11314 --to 2e7 --checksum --max-memory 16M
  in_instalments 1e7 period 0.354
  in_instalments 1e6 grundy 0.356 --to 5e6 --stats --no-period
  in_instalments 1e7 grundy 0.77 --to 1e8 --checksum
  in_instalments 1e6 grundy sub:2,5,7 --from 1e7 --to 1e7 --no-period --max-memory 8M

  # Soon after this heap the window proves too short.
  refuses 3 --to takeaway period 0.11314 --to 2.4e6 --checkpoint saved
  for _ in 1 2 3; do
    refuses 3 --max-work takeaway period 0.11314 --max-work 2e6 --checkpoint saved
    (($(od -An -tu8 -j24 -N8 saved) > 2400000))
  done
}

@test "a second run on a checkpoint is refused, and so is a plot onto one" {
  takeaway grundy 0.6 --to 1e9 --checkpoint saved --checksum &
  until [[ -e saved ]]; do sleep 0.01; done
  ln -s saved link
  run -2 takeaway grundy 0.6 --to 10 --checkpoint link
  kill -HUP $!
  wait $! || (($? == 130))
  [[ $output == *"another run is using 'link'" ]]
  cp saved before
  (($(wc -c <saved) > 10000))
  refuses 2 "is a checkpoint" takeaway grundy kayles --to 20 --plot link
  cmp saved before
}

@test "the draft of a killed run is removed" {
  takeaway grundy 0.6 --to 500 --checkpoint saved --checksum
  # A checkpoint of 30 MB takes long enough to write.
  takeaway grundy sub:2,5,7 --to 3e7 --no-period --checkpoint large --checksum &
  until [[ -e large && -n $(find . -name '.takeaway-*' -size +8) ]]; do kill -0 $!; done
  kill -KILL $!
  wait $! || true
  takeaway grundy 0.6 --to 600 --checkpoint saved --checksum
  [[ -n $(find . -name '.takeaway-*') ]]
  takeaway grundy sub:2,5,7 --to 9 --checkpoint large
  [[ -z $(find . -name '.takeaway-*') ]]
}

@test "writing a file keeps its access control list, and gains none from its folder" {
  takeaway grundy 0.6 --to 500 --checkpoint listed --checksum
  cp listed plain
  chmod 600 listed
  setfacl -m u:12345:rw listed || skip "this needs setfacl, and a file system with such lists"
  setfacl -d -m u:54321:rw .
  rights=$(getfacl listed plain)
  for file in listed plain; do takeaway grundy 0.6 --to 900 --checkpoint "$file" --checksum; done
  [[ $(getfacl listed plain) == "$rights" ]]
}

@test "a checkpoint is neither the plot nor a stream" {
  refuses 2 "--checkpoint: it is empty" takeaway period kayles --checkpoint ""
  refuses 2 "same file" takeaway grundy kayles --to 20 --checkpoint one --plot ./one
  refuses 2 "is a stream" takeaway period kayles --checkpoint /dev/stdout
}

@test "a damaged checkpoint, or one for another rule, is refused and left alone" {
  takeaway grundy 0.6 --to 5000 --checkpoint good --checksum
  head -c 3000 good >truncated
  cp good altered
  printf '\xff' | dd of=altered bs=1 seek=2000 conv=notrunc status=none
  sums=$(cksum ./*)
  refuses 2 "is truncated" takeaway grundy 0.6 --to 9000 --checkpoint truncated
  refuses 2 "checksum is wrong" takeaway grundy 0.6 --to 9000 --checkpoint altered
  refuses 2 "for the rule '0.6'" takeaway grundy kayles --to 9000 --checkpoint good
  [[ $(cksum ./altered ./good ./truncated) == "$sums" ]]
}

@test "when a checkpoint cannot be written, the last good one stays" {
  takeaway grundy 0.6 --to 500 --checkpoint saved --checksum
  cp saved before
  refuses 1 "cannot write 'saved'" bash -c 'ulimit -f 4; takeaway grundy 0.6 --to 20000 --checkpoint saved --checksum'
  cmp saved before
  [[ -z $(find . -name '.takeaway*') ]]
  refuses 1 "No such file" takeaway grundy 0.6 --to 1e8 --checkpoint absent/saved
}

@test "a period is printed although the last save fails" {
  for rule in 0.16 sub:1,3000,5001; do
    run -1 bash -c "ulimit -f 1; takeaway period $rule --checkpoint $rule"
    [[ $output == "Proved: the Grundy values have period "*"cannot write '$rule'"* ]]
  done
}

@test "a limit, Ctrl-C and a kill each leave a checkpoint that opens" {
  refuses 3 --max-work takeaway grundy 0.6 --to 1e8 --checkpoint limited --max-work 1e8
  (($(wc -c <limited) > 10000))
  for signal in INT KILL; do
    takeaway grundy 0.6 --to 1e8 --checkpoint "$signal" --checksum &
    until [[ -e $signal ]]; do sleep 0.01; done
    kill "-$signal" $!
    wait $! || echo $? >>statuses
  done
  [[ $(xargs <statuses) == "130 137" ]]
  for file in limited INT KILL; do
    prints "$(takeaway grundy 0.6 --to 2e5 --checksum)" takeaway grundy 0.6 --to 2e5 --checkpoint "$file" --checksum
  done
}
