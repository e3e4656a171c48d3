use super::*;

/// `N` stands for the days 1, 2, 3 and 12, `NN` pads them, and `=SIZE` may follow a path.
fn listed(paths: &str) -> Vec<ListedFile> {
    let mut files = BTreeMap::new();
    for (entry, day) in paths.split(' ').flat_map(|it| [1, 2, 3, 12].map(|day| (it, day))) {
        let (path, size) = entry.split_once('=').unwrap_or((entry, "900"));
        let path = path.replace("NN", &format!("{day:02}")).replace('N', &day.to_string());
        files.insert(path, size.parse().unwrap());
    }
    files.into_iter().map(|(path, size)| ListedFile { path, size }).collect()
}

#[test]
fn the_pattern_that_covers_most_days_is_found() {
    for (paths, expected) in [
        (
            "dayN/src/main.rs dayN/src/lib.rs dayN/src/part1.rs dayN/src/part2.rs",
            "day{day}/src/main.rs",
        ),
        ("NN/src/main.rs utils/src/grid2.rs", "{day:02}/src/main.rs"),
        ("src/bin/NN.rs src/lib.rs src/template/day.rs", "src/bin/{day:02}.rs"),
        ("src/day_NN.rs tests/day_NN.rs benches/dayNN.rs", "src/day_{day:02}.rs"),
        ("src/dayN/mod.rs src/dayN/solution.rs", "src/day{day}/mod.rs"),
        ("src/dayN.rs src/dayN/grid.rs", "src/day{day}.rs"),
        ("src/year2019/dayNN.rs src/year2023/dayNN.rs", "src/year{year}/day{day:02}.rs"),
        (
            "2023/day-NN/src/bin/part_1.rs 2023/day-NN/src/bin/part_2.rs 2023/day-NN/src/lib.rs",
            "{year}/day-{day:02}/src/bin/part_{part}.rs",
        ),
        ("dayNa/src/main.rs dayNb/src/main.rs", "day{day}{part}/src/main.rs"),
        ("dayNa/src/main.rs dayNb/src/main.rs day25/src/main.rs", "day{day}*/src/main.rs"),
        ("01-elves/src/main.rs 02-games/src/main.rs 03-bags/src/main.rs", "{day:02}*/src/main.rs"),
        ("src/day1_1.rs src/day1_2.rs src/day2_1.rs", "src/day{day}_{part}.rs"),
        ("src/lvlNN.rs", "src/lvl{day:02}.rs"),
        ("src/day1.rs src/vec2.rs", "src/day{day}.rs"),
        ("day1/src/bin/part1.rs day1/src/bin/part2.rs", "day{day}/src/bin/part{part}.rs"),
        ("src/main.rs src/vec2.rs src/vec3.rs src/part1.rs", ""),
    ] {
        let found =
            days(&listed(paths), |_, _| false).unwrap_or_else(|both| panic!("{paths}: {both:?}"));
        assert_eq!(found.map(|it| it.to_string()).unwrap_or_default(), expected, "{paths}");
    }
}

#[test]
fn a_day_that_lies_otherwise_is_found_if_it_starts_alike() {
    for (paths, expected) in [
        ("src/dayN.rs src/day7/mod.rs src/day7/grid.rs", "src/day7/mod.rs"),
        ("dayN/src/main.rs day7/src/lib.rs day7/src/bin/part1.rs", "day7/src/bin/part1.rs"),
        ("src/bin/dayN/1.rs src/bin/day7/day7.rs src/bin/day7/util.rs", "src/bin/day7/day7.rs"),
        ("src/dayN.rs src/day7_old.rs old/day7.rs src/day7_old/mod.rs", ""),
    ] {
        let files = listed(paths);
        let usual = Coverage::of(days(&files, |_, _| false).unwrap().unwrap(), &files);
        let strays = strays(&files, &usual);
        assert_eq!(strays.first().map_or("", Coverage::first_path), expected, "{paths}");
    }
}

#[test]
fn two_layouts_that_fit_equally_are_both_named() {
    let both = days(&listed("old/dayN.rs new/dayN.rs"), |_, _| true).unwrap_err();
    assert_eq!(both.map(|it| it.to_string()), ["new/day{day}.rs", "old/day{day}.rs"]);
}

#[test]
fn programs_and_the_modules_that_they_use_are_one_layout() {
    for modules in ["src/dayN.rs", "src/days/dayN/mod.rs"] {
        let files = listed(&format!("src/bin/NN.rs {modules}"));
        let found = days(&files, |path, module| (path, module) == ("src/bin/01.rs", "day1"));
        assert_eq!(found.unwrap().unwrap().to_string(), "src/bin/{day:02}.rs");
        assert!(days(&files, |_, _| false).is_err());
    }
}

#[test]
fn inputs_are_told_from_examples_answers_and_build_output() {
    for (paths, input, example) in [
        (
            "data/inputs/NN.txt=0 data/examples/NN.txt data/examples/01-2.txt",
            "data/inputs/{day:02}.txt",
            "data/examples/{day:02}*.txt",
        ),
        (
            "dayN/input dayN/sample=9 dayN/dayN=500000 dayN/answer.txt=9999",
            "day{day}/input",
            "day{day}/sample*",
        ),
        (
            "input/dayNN.txt input/dayNN-test.txt input/day02-test2.txt",
            "input/day{day:02}.txt",
            "input/day{day:02}-test*.txt",
        ),
        ("dayN/a.txt=20 dayN/b.txt=9000", "day{day}/b.txt", ""),
        ("input/year2019/dayNN.txt", "input/year{year}/day{day:02}.txt", ""),
        ("dayN/example.txt", "", "day{day}/example*.txt"),
        ("input/2023/examples/dayN.txt input/2023/dayN.md", "", ""),
    ] {
        let files = listed(paths);
        let found = inputs(&files, false).first().map(|it| it.pattern.to_string());
        assert_eq!(found.unwrap_or_default(), input, "{paths}");
        assert_eq!(
            examples(&files).map(|it| it.to_string()).unwrap_or_default(),
            example,
            "{paths}"
        );
    }
}

#[test]
fn several_years_never_share_one_file() {
    assert!(inputs(&listed("input/dayN.txt"), true).is_empty());
}
