//! The forms that only Sleigh's own macros have.

use crate::support::Project;

#[test]
fn both_parts_count_once_and_a_fresh_input_not_at_all() {
    let project = Project::with_lib(
        "use std::hint::black_box;
         #[aoc(day1)] fn both(input: &str) -> (usize, usize) { (black_box(vec![0_u8; 70]).len(), input.len()) }
         #[aoc(day1, part1, Slow)] fn slow(_: &str) -> usize { std::thread::sleep(std::time::Duration::from_millis(5)); 70 }

         #[aoc_generator(day2)] fn parse(_: &str) -> Vec<u8> { black_box(vec![1; 300]) }
         #[aoc(day2, part1)] fn changes(n: &mut Vec<u8>) -> u8 { assert_eq!(n.len(), 300); n.pop().unwrap() }
         #[aoc(day2, part2)] fn takes(n: Vec<u8>) -> usize { drop(black_box(n)); black_box(vec![0_u8; 400]).len() }",
    ).on_own_macros();
    let output = project.aoc("bench --all --readme --json").exits(0);
    assert_eq!(output.column("answer"), ["70", "70", "3", "1", "400"]);
    let numbers = |field| Vec::from_iter(output.records().iter().map(|it| it[field].as_u64()));
    assert_eq!(numbers("allocations"), [Some(0), Some(1), None, Some(1), Some(2)]);
    assert_eq!(numbers("peak_bytes"), [Some(0), Some(70), None, Some(300), Some(400)]);
    assert!(output.records()[2]["total_ns"].is_null());
    assert!(project.read("README.md").contains(" (default) | with part 1 |"));

    // It is the same solver whichever part is asked for.
    project.aoc("bench --all -p 2").exits(0).prints("1+2").prints("Against the last run");
}
