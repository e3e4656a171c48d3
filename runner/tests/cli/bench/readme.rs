//! `bench --readme`

use crate::support::{AOC_LIB, DEPENDENCIES, Project, day, package};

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

    let row =
        |readme: &str, day| readme.lines().find(|line| line.starts_with(day)).unwrap().to_owned();
    let slow = "{ std::thread::sleep(std::time::Duration::from_millis(2)); 1 }";
    project.day(1, slow).day(2, "broken").aoc("bench -d 1 --readme").exits(0);
    let updated = project.read("README.md");
    assert!(
        row(&updated, "| 1 |").ends_with(" ms |")
            && row(&updated, "| **Total").ends_with(" ms** |"),
        "{updated}"
    );
    assert_eq!(row(&updated, "| 2 |"), row(&readme, "| 2 |"));

    project
        .day(2, "2")
        .append("Cargo.toml", "[workspace]\nmembers = [\"later\"]\n")
        .write("later/Cargo.toml", package("later", DEPENDENCIES))
        .write("later/src/lib.rs", day(1, "1") + &AOC_LIB.replace("2022", "2023"))
        .write("later/input/2023/day1.txt", "abc");
    let report = super::report(&project.aoc("bench --all --workspace --readme -o").exits(0));
    assert!(report.contains("id=\"day2-2022\"") && report.contains("id=\"day1-2023\""));
    let both = project.read("README.md");
    let starts = both
        .lines()
        .filter(|line| ["###", "| 1 |", "| 2 |"].iter().any(|start| line.starts_with(start)));
    assert_eq!(
        Vec::from_iter(starts.map(|line| &line[..8])),
        ["### 2022", "| 1 | [D", "| 2 | [D", "### 2023", "| 1 | [D"],
        "{both}"
    );
    assert!(!project.path("later/README.md").exists());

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
