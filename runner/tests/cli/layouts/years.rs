use super::{part, repository};
use crate::support::{Project, day};

#[test]
fn years_of_plain_functions_share_a_crate_and_no_broken_day_blocks_another() {
    let project = repository(&[
        (
            "src/lib.rs",
            "pub mod year2019 {\n    pub mod day05;\n}\npub mod year2021 {\n    pub mod day05;\n    pub mod day06;\n}\n",
        ),
        ("aoc.toml", "version = 1\ntrim = false\n"),
        ("src/year2019/day05.rs", &part("part1", "input.len()")),
        ("src/year2021/day05.rs", &part("part1", "input.len() * 10")),
        ("src/year2021/day06.rs", &part("part1", "6")),
        ("input/year2019/day05.txt", "a\n"),
        ("input/year2021/day05.txt", "ab\n"),
        ("input/year2021/day06.txt", "a\n"),
    ]);
    assert_eq!(project.aoc("--all --workspace --json").exits(0).column("answer"), ["2", "30", "6"]);
    project.write("src/year2021/day05.rs", part("part1", "broken"));
    project.aoc("-y 2019").answers(&["2"]);
    project.aoc("").answers(&["6"]);
    project.aoc("new -y 2019 -d 7 --offline").exits(0).says("Created src/year2019/day07.rs");
    assert!(project.read("src/lib.rs").contains("day05;\n    pub mod day07;\n}\npub mod year2021"));
    assert!(!project.read("src/year2019/day07.rs").contains("#["));
}

#[test]
fn our_macros_take_a_year_and_the_published_ones_say_what_to_do() {
    let project =
        Project::with_lib("pub mod y2022 { pub mod day1; }\npub mod y2023 {\n    pub mod day1;\n}");
    project.write("src/y2022/day1.rs", day(1, "22")).write("src/y2023/day1.rs", day(1, "23"));
    project.aoc("").exits(3).says("cargo aoc init -y YEAR").says("#[aoc(2023, day1, part1)]");

    let project = project.on_own_macros();
    project.write("src/y2023/day1.rs", day(1, "23").replace("(day1", "(2023, day1"));
    project.write("input/2023/day1.txt", "a\n").aoc("").prints("AOC 2023").answers(&["23"]);
    project.aoc("-y 2022").prints("AOC 2022").answers(&["22"]);
    assert_eq!(project.aoc("--all --workspace --json").exits(0).column("answer"), ["22", "23"]);
    project.aoc("new --offline").exits(0).says("Created src/y2023/day2.rs");
    assert!(project.read("src/y2023/day2.rs").contains("::aoc(2023, day2, part1)]"));
}
