//! `input --shape`, and the parsers that it writes.

use crate::support::Project;
use crate::support::mock::{Mock, SUM};
use serde_json::json;

/// Inputs, each with what its parser reads from it.
const CASES: [(&str, &str); 9] = [
    (
        "Sled 1: at -3,4 with 5 6\nSled 2: at 7,-80 with 9\n",
        "[Sled { id: 1, x: -3, y: 4, numbers: [5, 6] }, Sled { id: 2, x: 7, y: -80, numbers: [9] }]",
    ),
    (
        "hop 1\nnap\nhop -22\nspin 1 b\nspin a c\nnap\n",
        "[Hop(1), Nap, Hop(-22), Spin { operand: Number(1), letter: 'b' }, Spin { operand: Letter('a'), letter: 'c' }, Nap]",
    ),
    (
        "#.\r\n.#\r\n\r\nQ7,Z12,Q3,Z4\r\n",
        "Input { grid: [['#', '.'], ['.', '#']], items: [Item { letter: 'Q', number: 7 }, Item { letter: 'Z', number: 12 }, Item { letter: 'Q', number: 3 }, Item { letter: 'Z', number: 4 }] }",
    ),
    ("012\n345\n", "[[0, 1, 2], [3, 4, 5]]"),
    ("[1,[]]\n[[20]]\n", "[List([Number(1), List([])]), List([List([Number(20)])])]"),
    (
        "ab-cd-7[e1]\nf-gh-ij-80[lm]\n",
        r#"[Line { words: ["ab", "cd"], number: 7, word: "e1" }, Line { words: ["f", "gh", "ij"], number: 80, word: "lm" }]"#,
    ),
    (
        "Box 1:\n 2  3\n40  5  6\n\nBox 2:\n 7  8\n",
        "[BoxItem { id: 1, rows: [[2, 3], [40, 5, 6]] }, BoxItem { id: 2, rows: [[7, 8]] }]",
    ),
    (
        "\"\\ fn é {} 1 '\\\" self 2\n\"\\ fn é {} 30 '\\\" self 4\n",
        "[Line { number: 1, self_value: 2 }, Line { number: 30, self_value: 4 }]",
    ),
    ("What (is) this?\nNo, shape: none\n", r#"["What (is) this?", "No, shape: none"]"#),
];

#[test]
fn the_shape_is_of_the_input_and_the_page_s_example() {
    let mock = Mock::start();
    let project = Project::with_days(&[SUM]).without_inputs().logged_in(&mock);
    project.aoc("input -d 1 --shape").exits(0).prints("like `N`").prints("pub fn parse");
    assert_eq!(project.read("input/2022/examples/day1.txt"), "2\n5\n");

    mock.take_requests();
    project.write("input/2022/examples/day1-odd.txt", "Not (a) number, at all\n");
    let record = project.aoc("input -d 1 --shape --json").exits(0).records().remove(0);
    assert_eq!(
        [&record["year"], &record["day"], &record["typed"]],
        [&json!(2022), &json!(1), &json!(false)]
    );
    assert!(record["summary"].as_str().unwrap().contains("only splits lines"));
    mock.assert_untouched();
}

#[test]
fn parsers_compile_cleanly_and_read_their_inputs() {
    let project = Project::with_days(&[SUM]);
    let (mut modules, mut calls) = (String::new(), String::new());
    for (day, (input, _)) in (1..).zip(CASES) {
        project.write(&format!("input/2022/day{day}.txt"), input);
        calls += &format!("println!(\"{{:?}}\", day{day}::parse({input:?}));");
        modules += &format!("pub mod day{day};");
    }
    let parsers = project.aoc("input -d 1-9 --shape --json").exits(0).column("parser");
    for (day, parser) in (1..).zip(parsers) {
        project.write(&format!("parsers/day{day}.rs"), parser);
    }
    let misfit = r#"day1::parse("Sled 1: at 2,3 with 4\nSled two");"#;
    project.write("parsers/main.rs", format!("{modules} fn main() {{ {calls} {misfit} }}"));

    let mut rustc = project.program("rustc");
    rustc.args(["--edition=2018", "-Dwarnings", "parsers/main.rs", "--out-dir=parsers"]);
    let compiled = rustc.output().unwrap();
    assert!(compiled.status.success(), "{}", String::from_utf8_lossy(&compiled.stderr));
    let run = project.program(project.path("parsers/main")).output().unwrap();
    let printed = String::from_utf8(run.stdout).unwrap();
    assert_eq!(printed.lines().collect::<Vec<_>>(), CASES.map(|(_, value)| value));
    assert!(String::from_utf8_lossy(&run.stderr).contains("\nSled two"));
}
