use super::*;
use crate::failure::join;
use proptest::prelude::*;

/// `setting` is the value of `answer`, in TOML.
fn results(out: &str, errors: &str, setting: Option<&str>) -> Vec<Result<Printed, Candidates>> {
    let pattern = setting.map(|text| text.parse::<toml::Value>().unwrap().try_into().unwrap());
    Transcript { day: Day::FIRST, parts: &Part::BOTH, out, errors, is_whole: true }
        .read(pattern.as_ref())
}

/// Each part's answer, or else its first candidate after a `?`.
fn summary(results: Vec<Result<Printed, Candidates>>) -> String {
    let first = |all: Candidates| all.shown().first().map(|first| first.answer.clone());
    let shown = results.into_iter().map(|result| match result {
        Ok(printed) => printed.answer,
        Err(all) => format!("?{}", first(all).unwrap_or_default()),
    });
    join(shown, " ")
}

fn read(out: &str) -> String {
    summary(results(out, "", None))
}

fn candidates(out: &str, part: usize) -> Candidates {
    results(out, "", None).swap_remove(part - 1).unwrap_err()
}

fn places(out: &str, part: usize, answer: &str) -> Vec<Place> {
    candidates(out, part).find(|found| found.answer == answer).unwrap().1
}

/// Checks every row before it fails, so that one run shows all that a change of rules does.
fn holds(rows: &[(&str, &str)]) {
    let results = rows.iter().map(|&(out, expected)| (out, read(out), expected));
    let wrong: Vec<_> = results.filter(|(_, got, expected)| got != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_label_gives_its_part_a_value() {
    holds(&[
        ("Part 1: 42\nPart 2: -7", "42 -7"),
        ("reading 90 lines\npart two = 8\nP1 -> 3\nTime: 4ms", "3 8"),
        ("Part 1: \x1b[1m41\x1b[0m\rPart 1: \x1b[1m42\x1b[0m (1.5ms)\nPart 2: ✖", "42 ?"),
        ("Part 1: 42\nPart 1 took 3.2 ms\nPart 2: CMZ in 2µs\nPart 2 time: 17", "42 CMZ"),
        ("part1: 5, time: 632µs\nDay 01 PartTwo yields result: 4,6,3", "5 4,6,3"),
        ("Solution for day 1 part 1: Some(9)\nThe answer to part 2 is 11.", "9 11"),
        ("Part 1: 1, Part 2: 2", "1 2"),
        ("Part 1: 4\nPart 1 solved in 2ms\nPart 2: abc (1ms)\nPart 2: timed at 3ms", "4 abc"),
        ("# of rows: 9\n[Part01] # of good rows: 7\n[Part02] # of best rows: 2", "7 2"),
        ("Read 9 rows\nFirst output: 7\nsecond part : 2", "7 2"),
        ("Running part 1...\nTask 1 took: 2ms\nTask 1: 5\nAnswer 2 = 6", "5 6"),
        ("Part 1 (80 days): 9\nPart 2: 7858 seconds", "9 7858"),
        ("The sum for day1_1 is: 3\nday 1.2 = 4", "3 4"),
        ("--- Part 1 ---\nPart 1: 418 valid passwords\nPart B: \"abc\"", "418 abc"),
        ("Part 1 (test): 3\nPart 1: 2=-1=0\npart 2 17\nvisited 9", "2=-1=0 17"),
        ("Part 1:\n-----\n42\n\nPart 2:\n#..#", "42 ?"),
        ("Day 1\nPart 1: 1\nPart 2: 2\nDay 2\nPart 1: 3\nPart 2: 4", "1 2"),
        ("514\n\nQNHW\n", "514 QNHW"),
        ("--- Day 1 ---\n5\nPart 1 took 3ms\nSome(6)\nP2 took 1s", "5 6"),
    ]);
}

#[test]
fn any_other_value_is_a_candidate() {
    holds(&[
        ("Lines: 1000\nSum: 33", "?33 ?33"),
        ("Sum: 5\nProduct: 6\nTook 3 ms", "?5 ?6"),
        ("p1: 4, p2: 8\nAnswer: 739785", "?739785 ?739785"),
        ("739785\np1: 4, p2: 8", "?4 ?8"),
        ("p1: 4, p2: 8\nPart 1: 739785", "739785 ?8"),
        ("Part 1: 7\nPart 2: after 7858 seconds, 500 robots", "7 ?7858"),
        ("Part 1: 11\nPart 1: 2264", "?2264 ?2264"),
        ("Part 1: 12 * 30 = 360\nPart 2: 7 (45 steps)", "?360 ?7"),
        ("Part 1: CMZ (9 stacks)\nPart 2: none after 45 steps", "?CMZ ?45"),
        ("Part 1: 3.5\nPart 2: [1, 2]", "?3.5 ?1"),
        ("Day 3 part 1: 9\nDay 3 part 2: 8", "?9 ?8"),
        ("Part 1:\nrows: 9\nsum: 4\nPart 2: not solved\n5", "?4 ?5"),
        ("solution 1: 7\nsolution 2: 8\nsolution 3: 9", "?7 ?8"),
        ("Solving part 1 with 4 threads", "?4 ?4"),
        ("42\nElapsed: 3ms", "?42 ?42"),
        ("1\n2\n3", "?2 ?3"),
        ("parsing\n42", "?42 ?42"),
        ("Hello, world!\n42\n43", "?42 ?43"),
        ("width 7\nheight 9\narea 63\nnear 4\nfar 5\nspan 20", "?63 ?20"),
        (&format!("{}2, 3\nsix 6\nsum 8\ntotal 9", "at 1\n".repeat(60)), "?8 ?9"),
        ("Puzzle # 5.1: 22\nPuzzle # 5.2: 64", "?22 ?64"),
        (&format!("{}sum 8\ntotal 9", "-> fits\n".repeat(20)), "?8 ?9"),
        ("It rose 15 times, and 17 times in threes", "?15 ?17"),
        ("Sleigh 2020, day 1, part 1\nsum 5 in /aoc-2020/in.txt", "?5 ?5"),
        ("step 1\nstep 2\nbest 8\nstep 3", "?8 ?8"),
        ("Part 1: NOT SOLVED\nPart 2: todo\nPart 1 took 12ms\ndone", "? ?"),
    ]);
}

#[test]
fn one_bare_value_is_enough_for_one_part_unless_the_program_failed() {
    let answer = |is_whole| {
        let transcript =
            Transcript { day: Day::FIRST, parts: &[Part::Two], out: "9", errors: "", is_whole };
        summary(transcript.read(None))
    };
    assert_eq!([true, false].map(answer), ["9", "?9"]);
}

#[test]
fn values_of_several_lines_are_read_whole() {
    let some = "[src/part2.rs:4:5] sum = Some(\n    42,\n)\n[src/part2.rs:5:5] rest = None\n";
    assert_eq!(summary(results("", some, None)), "?42 ?42");
    assert_eq!(summary(results("", some, Some("['* = {answer}']"))), "42 ?");
    let rows = ["#  #", "#  #", "####", "#  #", "#  #", "#  #"].map(|row| [row; 4].join(" "));
    assert_eq!(read(&format!("Part 1: 5\nPart 2:\n{}\n", rows.join("\n"))), "5 HHHH");
}

#[test]
fn a_pattern_comes_first() {
    for (out, setting, expected) in [
        ("Part 1: 0\n[1] => 5 (3ms)\n[2] => 6", "'[{part}] => {answer}'", "5 6"),
        ("x 1\nfound 5 trees\nfound 16 trees.", "'found {answer} trees'", "5 16"),
        ("found 5 trees", "'found {answer} trees'", "?5 ?5"),
        ("day 1 a:\n7\nday 11 b:\n8", "\"day {day} {part}:\\n{answer}\"", "7 ?8"),
        ("Star ONE of 2 is: 7.\nStar two is: -8", "'star {part} *: {answer}'", "7 -8"),
        ("r1=4\nr1=5\nr2=6\nfr2=7", "'r{part}={answer}'", "?5 6"),
        (
            "Product: 6\nSum of 3: 4\nSum of 4: 5",
            "['Sum of *: {answer}', 'Product: {answer}']",
            "5 6",
        ),
        ("1\n2\n3\nx 4", "['^{answer}$', '^{answer}$']", "2 3"),
        ("Part 1: 3\nbest 4", "['', 'best {answer}']", "3 4"),
    ] {
        assert_eq!(summary(results(out, "", Some(setting))), expected, "{out}");
    }
}

#[test]
fn a_place_is_found_again_in_another_output() {
    let at = |out, places: &[Place], is_same_code| {
        candidates(out, 1).at(places, is_same_code).map(|found| found.answer)
    };
    let sum = places("Lines: 3\nSum of 3 {rows}: 15 (2 ms)\nMax: 9", 1, "15");
    assert_eq!(at("x 1\nSum of 90 {rows}: 33 (1.5µs)\nMax: 7", &sum, false).unwrap(), "33");
    assert_eq!(at("Total: 33\nMax: 7", &sum, true), None);

    let last_but_one = places("1\n15\n12", 1, "15");
    assert_eq!(at("1\n2\n33\n44", &last_but_one, true).unwrap(), "33");
    assert_eq!(at("1\n2\n33\n44", &last_but_one, false), None);

    let twice = places("Lines: 3\nSum: 3", 1, "3");
    assert_eq!(at("Lines: 1000\nSum: 33", &twice, true), None);
}

#[test]
fn places_become_a_setting_that_gives_the_same_answers() {
    for out in ["Lines: 9\nSum: 5\nProduct: 6", "1\n5\n6", "R 1\nR 5\nR 6", "5 and 6", "a=5 (b=6)"]
    {
        let [one, two] = [(1, "5"), (2, "6")].map(|(part, answer)| places(out, part, answer));
        let setting = Place::setting([one.first(), two.first()]);
        let transcript =
            Transcript { day: Day::FIRST, parts: &Part::BOTH, out, errors: "", is_whole: true };
        assert_eq!(summary(transcript.read(setting.as_ref())), "5 6", "{setting:?}");
    }
}

#[test]
fn answers_outlast_a_flood() {
    let frames = "step 7\n#..#..#..#..#..#..#..#\nabcdefghijklmnopqrstuvwxyz\n".repeat(50_000);
    let dump = "p1: 4, ".repeat(330_000);
    let mut recording = Recording::default();
    for piece in [&frames, "Part 1: 42\n", &frames, &dump, "\nPart 2:\n", &frames, "7\n"] {
        piece.as_bytes().chunks(60_000).for_each(|chunk| recording.push(chunk));
        assert!(recording.text().len() <= 1 << 20);
    }
    assert_eq!(read(&recording.text()), "42 ?7");
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn remarks_around_labelled_answers_change_nothing(
        noise in proptest::collection::vec("[e-oq-zµé0-9 :=(),.-]{0,30}", 3),
        one in 0..u64::MAX,
    ) {
        let out = format!("{}\nPart 1: {one}\n{}\nPart 2: 5\n{}", noise[0], noise[1], noise[2]);
        prop_assert_eq!(read(&out), format!("{one} 5"));
    }

    #[test]
    fn a_number_in_any_line_has_a_place(line in "[\\PC&&[^0-9]]{0,20}", value in 1000..9999_u32) {
        let out = format!("{line}\n{line} 7 x {value} y");
        let (value, all) = (value.to_string(), candidates(&out, 2));
        let (_, places) = all.find(|found| found.answer == value).unwrap();
        prop_assert_eq!(all.at(&places, false).map(|found| found.answer), Some(value));
    }
}
