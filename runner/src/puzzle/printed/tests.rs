use super::*;
use proptest::prelude::*;

/// Both answers, with `-` for none.
fn read(out: &str, pattern: Option<&str>) -> String {
    let pattern = pattern.map(|it| AnswerPattern::try_from(it.to_owned()).unwrap());
    let transcript =
        Transcript { day: Day::FIRST, parts: &Part::BOTH, out, errors: "", is_whole: true };
    let answer =
        |part| transcript.answer(part, pattern.as_ref()).map_or("-".into(), |it| it.answer);
    Part::BOTH.map(answer).join(" ")
}

#[test]
fn a_line_that_names_the_part_gives_its_answer() {
    for (out, expected) in [
        ("Part 1: 42\nPart 2: -7", "42 -7"),
        ("reading 90 lines\npart two = 8\nP1 -> 3\nTime: 4ms", "3 8"),
        ("Part 1: \x1b[1m42\x1b[0m\rPart 1: \x1b[1m42\x1b[0m (1.5ms)\nPart 2: ✖", "42 -"),
        ("Part 1: 42\nPart 1 took 3.2 ms\nPart 2: CMZ in 2µs\nPart 2 time: 17", "42 CMZ"),
        ("part1: 5, time: 632µs\nDay 01 PartTwo yields result: 4,6,3", "5 4,6,3"),
        ("Solution for day 3 part 1: Some(9)\nThe answer to part 2 is 11.", "9 11"),
        ("Part 1: 1, Part 2: 2", "1 2"),
        ("# of rows: 9\n[Part01] # of good rows: 7\n[Part02] # of best rows: 2", "7 2"),
        ("Read 9 rows\nFirst output: 7\nsecond part: 2", "7 2"),
        ("Running part 1...\nTask 1 took: 2ms\nTask 1: 5\nAnswer 2 = 6", "5 6"),
        ("solution 1: 7\nsolution 2: 8\nPart 1 (80 days): 9", "9 -"),
        ("The sum for day7_1 is: 3\nday 7_2 = 4", "3 4"),
        ("Part 1 (slow) is 5\nPart 1 (quick) is 5\nPart 2 (quick) is 6\nPart 2 (slow) is 7", "5 -"),
        ("--- Part 1 ---\nPart 1: 418 valid passwords\nPart B: \"abc\"", "418 abc"),
        ("Part 1: 7\nPart 1: 7\nPart 12: 3\nstep1: 4", "7 -"),
    ] {
        assert_eq!(read(out, None), expected, "{out}");
    }
}

#[test]
fn what_is_not_plain_gives_no_answer() {
    for out in [
        "Part 1: 11\nPart 1: 2264",
        "Part 1 example: 11\nPart 2 (test): 3",
        "Part 1: 12 * 30 = 360\nPart 2: 7, steps: 45",
        "Part 1: CMZ (9 stacks)\nPart 2: CMZ, moves: 45",
        "Part 1: not solved\nPart 2: todo",
        "Part 1: 3.5\nPart 2: [1, 2]",
        "Part 1 took 12ms\nPart 2 took 1.5s",
        "Part 1\nPart 2",
        "Solving part 1 with 4 threads...",
        "42",
        "1\n2\n3",
        "42\nElapsed: 3ms",
        "Parsed 100 lines\n42",
        "Day 1\n42",
        "Day 2\n42\n43",
        "solution 1: 7\nsolution 2: 8\nsolution 3: 9",
        "Hello, world!\ndone",
        "Read 9 rows\nFirst repeat: 7\nfirst solution at depth 3",
        "Part 2:\n#..#",
    ] {
        assert_eq!(read(out, None), "- -", "{out}");
    }
}

#[test]
fn just_two_lines_give_an_answer_each() {
    assert_eq!(read("514\n\nQNHW\n", None), "514 QNHW");
    assert_eq!(read("Sum: 5\nProduct: 6\nTook 3 ms", None), "5 6");
    assert_eq!(read("--- Day 1 ---\nTop 1: 5\nTop 3: 6", None), "5 6");
    assert_eq!(read("5\nPart 1 took 3ms\n6\nP2 took 1s", None), "5 6");
}

#[test]
fn one_line_is_enough_for_one_part_unless_the_program_failed() {
    let answer = |is_whole| {
        let transcript =
            Transcript { day: Day::FIRST, parts: &[Part::Two], out: "9", errors: "", is_whole };
        transcript.answer(Part::Two, None).map(|it| it.answer)
    };
    assert_eq!((answer(true), answer(false)), (Some("9".into()), None));
}

#[test]
fn a_pattern_comes_first() {
    for (out, pattern, expected) in [
        ("Part 1: 0\n[1] => 5 (3ms)\n[2] => 6", "[{part}] => {answer}", "5 6"),
        ("x 1\nfound 5 trees\nfound 16 trees.", "found {answer} trees", "5 16"),
        ("found 5 trees", "found {answer} trees", "- -"),
        ("day 1 part 1:\n7\nday 11 part 2:\n8", "day {day} part {part}:\n{answer}", "7 -"),
        ("Star ONE of 2 is: 7.\nStar two is: -8", "star {part} *: {answer}", "7 -8"),
        ("r1=4\nr1=5\nr2=6", "r{part}={answer}", "- 6"),
    ] {
        assert_eq!(read(out, Some(pattern)), expected, "{out}");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn remarks_around_named_answers_change_nothing(
        noise in proptest::collection::vec("[a-oq-zµé0-9 :=(),.-]{0,30}", 3),
        one in 0..u64::MAX,
        any in "\\PC{0,60}",
    ) {
        let out = format!("{}\nPart 1: {one}\n{}\nPart 2: 5\n{}", noise[0], noise[1], noise[2]);
        prop_assert_eq!(read(&out, None), format!("{one} 5"));
        let _ = (read(&format!("Part 1{any}"), None), read(&any, Some("é*{answer} ")));
    }
}
