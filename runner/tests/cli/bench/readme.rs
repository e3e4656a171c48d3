//! `bench --all --readme`

use crate::support::Project;

#[test]
fn the_readme_changes_only_between_its_markers() {
    let project = Project::with_days(&["1", "2"]);
    let (above, below) =
        ("# Mine \r\n<!-- aoc-bench:start -->\r\n", "<!-- aoc-bench:end -->\r\nno newline");
    project
        .write("README.md", format!("{above}stale\r\n{below}"))
        .aoc("bench --all --readme")
        .exits(0);
    let readme = project.read("README.md");
    let table = readme.strip_prefix(above).unwrap().strip_suffix(below).unwrap();
    assert!(
        table.contains("\r\n| 1 | ") && table.contains("\r\n| 2 | ") && !table.contains("stale"),
        "{table}"
    );

    project
        .day(2, "broken")
        .aoc("bench --all --readme")
        .exits(3)
        .says("left as it is")
        .prints("Total");
    assert_eq!(project.read("README.md"), readme);
    project.write("README.md", above).aoc("bench --all --readme").exits(2).says("aoc-bench:end");
    assert_eq!(project.read("README.md"), above);
}

#[test]
fn the_table_has_the_fastest_right_variants_and_a_shared_generator_once() {
    let project = Project::with_lib("mod first;");
    project.write(
        "src/first.rs",
        "use aoc_runner_derive::{aoc, aoc_generator};
         fn nap(ms: u64) -> u8 { std::thread::sleep(std::time::Duration::from_millis(ms)); 1 }
         #[aoc_generator(day1)] fn parse(_: &str) -> u8 { nap(100) }
         #[aoc(day1, part1)] fn plain(_: &u8) -> u8 { nap(400) }
         #[aoc(day1, part1, Quick)] fn quick(_: &u8) -> u8 { nap(1) }
         #[aoc(day1, part1, Broken)] fn broken(_: &u8) -> Option<u8> { None }
         #[aoc(day1, part2)] fn second(n: &u8) -> u8 { *n }",
    );
    project.write("input/2022/day1.md", "## --- Day 1: Pipes | Valves ---\n\nSecret prose.\n");
    let output = project.aoc("bench --all --readme --json").exits(1).says("Updated");
    let readme = project.read("README.md");
    let row = readme.lines().find(|line| line.starts_with("| 1 |")).unwrap();
    assert!(row.contains(r"| [Pipes \| Valves](src/first.rs) |") && row.contains(" (Quick) |"));
    assert!(!readme.contains("Broken") && !readme.contains("Secret"), "{readme}");

    let records = output.records();
    let [quick, second] = [&records[1], &records[3]];
    let millis = |record: &serde_json::Value, field: &str| record[field].as_f64().unwrap() / 1e6;
    let generator = (millis(quick, "generator_ns") + millis(second, "generator_ns")) / 2.0;
    let expected = generator + millis(quick, "runner_ns") + millis(second, "runner_ns");
    let total: f64 = row.rsplit("| ").next().unwrap().trim_end_matches(" ms |").parse().unwrap();
    assert!((total - expected).abs() <= 0.5, "{row} should add up to {expected}");
}
