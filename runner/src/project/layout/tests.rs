//! Layouts, detected in folders that hold only the files that matter.

use super::*;
use crate::project::Project;
use crate::testing::{day, folder_with};
use tempfile::TempDir;

struct Repository(TempDir);

impl Repository {
    /// In `paths`, `N` stands for the days 1, 2, 3 and 12, and `NN` pads them.
    fn with(paths: &str) -> Self {
        let repository = Self(folder_with(&[("Cargo.toml", ""), (".git/HEAD", "")]));
        paths.split(' ').fold(repository, |repository, path| repository.and(path, "1\n"))
    }

    fn and(self, path: &str, text: &str) -> Self {
        for day in [1, 2, 3, 12] {
            let fill = |text: &str| {
                text.replace("NN", &format!("{day:02}")).replace('N', &day.to_string())
            };
            let path = self.0.path().join(fill(path));
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, fill(text)).unwrap();
        }
        self
    }

    /// As seen from the package in `folder`.
    fn detect(&self, folder: &str) -> Result<Option<Layout>> {
        let (package, members) = (Some(folder.to_owned()), vec![folder.to_owned()]);
        Layout::detect(&Standpoint { root: self.0.path(), year: None, package, members }, None)
    }

    /// Its surroundings say that it is for 2022.
    fn open(&self, folder: &str, asked: Option<Year>) -> Project {
        let (layout, here) = (self.detect(folder).unwrap().unwrap(), self.0.path().join(folder));
        Project::plain(layout, asked, Some(Year(2022)), &here, PathBuf::new())
    }

    fn days(&self) -> String {
        let layout = self.detect("").unwrap();
        layout.and_then(|layout| layout.days).map(|days| days.to_string()).unwrap_or_default()
    }

    /// The day's input, and then its copies.
    fn input(&self, number: u8) -> String {
        let (layout, puzzle) = (self.open("", None).layout, puzzle(2022, number));
        let paths = layout.input(puzzle).into_iter().chain(layout.input_copies(puzzle));
        crate::failure::join(paths.map(|path| layout.name_of(&path)), " ")
    }
}

fn puzzle(year: u32, number: u8) -> Puzzle {
    Puzzle { year: Year(year), day: day(number) }
}

#[test]
fn the_pattern_that_covers_most_days_is_found() {
    for (paths, expected) in [
        ("dayN/src/main.rs dayN/src/lib.rs dayN/src/part1.rs", "day{day}/src/main.rs"),
        ("NN/src/main.rs utils/src/grid2.rs", "{day:02}/src/main.rs"),
        ("src/bin/NN.rs src/lib.rs src/template/day.rs", "src/bin/{day:02}.rs"),
        ("src/day_NN.rs tests/day_NN.rs benches/dayNN.rs examples/dayN.rs", "src/day_{day:02}.rs"),
        ("examples/dayNN.rs src/lib.rs", "examples/day{day:02}.rs"),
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
        ("src/day_one.rs src/day_twenty_one.rs", "src/day_{day:word}.rs"),
        ("day-one/src/part_one.rs day-one/src/part_two.rs", "day-{day:word}/src/part_{part}.rs"),
        ("src/one.rs src/two.rs src/three.rs", "src/{day:word}.rs"),
        ("src/main.rs src/vec2.rs src/vec3.rs src/part1.rs src/one.rs src/two.rs", ""),
    ] {
        assert_eq!(Repository::with(paths).days(), expected, "{paths}");
    }
}

#[test]
fn each_part_s_file_is_found_and_so_is_a_day_that_lies_otherwise() {
    for (paths, expected) in [
        ("src/dayN.rs src/day7/mod.rs src/day7/grid.rs", "src/day7/mod.rs"),
        ("dayN/src/main.rs day7/src/lib.rs day7/src/bin/part1.rs", "day7/src/bin/part1.rs"),
        ("src/bin/dayN/1.rs src/bin/day7/day7.rs src/bin/day7/util.rs", "src/bin/day7/day7.rs"),
        ("dayN/src/main.rs Day_07/src/main.rs", "Day_07/src/main.rs"),
        ("src/dayN.rs old/day7.rs src/day7_old/mod.rs", ""),
        (
            "07/count/src/main.rs 07/count_part_two/src/main.rs 08/sum/src/main.rs",
            "07/count/src/main.rs 07/count_part_two/src/main.rs",
        ),
    ] {
        let repository = Repository::with(paths);
        let layout = repository.open("", None).layout;
        let found = layout.sources(puzzle(2022, 7)).iter().map(|file| layout.name_of(&file.path));
        assert_eq!(crate::failure::join(found, " "), expected, "{paths}");
    }
}

#[test]
fn an_archive_does_not_count_however_many_days_it_has() {
    for (paths, expected) in [
        ("src/day1.rs old/Cargo.toml old/src/bin/NN.rs", "src/day{day}.rs"),
        ("src/bin/01.rs old/dayN.rs", "src/bin/{day:02}.rs"),
        ("src/day1.rs src/old/dayN.rs", "src/day{day}.rs"),
        ("day1/src/main.rs old/dayN/src/main.rs", "day{day}/src/main.rs"),
    ] {
        assert_eq!(Repository::with(paths).and("src/lib.rs", "mod day1;").days(), expected);
    }
    let repository = Repository::with("src/dayN.rs old/src/bin/01.rs");
    assert_eq!(repository.open("old", None).days(), [day(1)].into());
}

#[test]
fn two_layouts_that_fit_equally_are_both_named_unless_one_uses_the_other() {
    let failure = Repository::with("a/dayN.rs b/dayN.rs").detect("").err().unwrap();
    assert_eq!(failure.message, "the days could be a/day{day}.rs or b/day{day}.rs");
    let both = Repository::with("src/bin/NN.rs src/dayN.rs").and("src/lib.rs", "mod day1;");
    assert!(both.detect("").is_err());
    assert_eq!(both.and("src/bin/NN.rs", "use lib::dayN;").days(), "src/bin/{day:02}.rs");
}

#[test]
fn without_a_word_in_the_code_only_a_name_that_says_so_is_an_input() {
    for (paths, expected) in [
        ("inputs/NN.txt inputs/NN_large.txt frames/N.txt", "inputs/02.txt"),
        ("inputs/NN_large.txt puzzles/dayNN.txt old/inputs/NN.txt", ""),
        ("input/dayNN.txt input/dayNN-test.txt", "input/day02.txt"),
        ("input/year2022/day01.txt input/year2021/dayNN.txt", "input/year2022/day02.txt"),
        ("inputs/12.txt inputs/03.txt", "inputs/02.txt"),
        ("inputs/1.txt input/2022/day2.txt", ""),
        ("data/N.txt data/answers/N.txt", "data/2.txt"),
    ] {
        assert_eq!(Repository::with(&format!("src/dayN.rs {paths}")).input(2), expected, "{paths}");
    }
    let repository = Repository::with("day-NN/src/main.rs day-NN/input1.txt day-NN/input2.txt");
    assert_eq!([2, 5].map(|day| repository.input(day)), ["day-02/input1.txt", "day-05/input1.txt"]);
}

#[test]
fn the_path_in_the_code_is_the_input_even_if_it_is_missing() {
    for (code, shared, expected) in [
        (r#"read_to_string("inputs/dayNN.txt")"#, "", "inputs/day02.txt"),
        (r#"include_str!("../res/N.txt"); File::create("out/N.txt")"#, "", "res/2.txt"),
        (r#"open(Path::new("res").join("N.txt")).expect("input")"#, "", "res/2.txt"),
        (r#"read("res/N_big.txt"); read("res/N.txt")"#, "", "res/2.txt"),
        (r#"read("res/N_a.txt"); read("res/N_b.txt")"#, "", ""),
        (
            r#"read("res/N_part1.txt"); read("res/N_part2.txt")"#,
            "",
            "res/2_part1.txt res/2_part2.txt",
        ),
        (r#"load("dayN.txt")"#, r#"format!("res/{name}")"#, "res/day2.txt"),
        (r#"load("dayN.txt")"#, "", ""),
        (r#"load("dayNN.txt")"#, "", ""),
        (r#"load("dayNN.txt")"#, r#"Path::new("inputs").join(name)"#, "inputs/day02.txt"),
        (r#"println!("{}/{}")"#, r#"format!("{}.txt"); format!("inputs/{}")"#, ""),
        ("", r#"format!("{}.txt"); format!("inputs/{}")"#, ""),
        (r#"read("input.txt")"#, "", ""),
        ("", r#"format!("inputs/{day:02}.txt")"#, "inputs/02.txt"),
        ("", r#"let dir = format!("res/{}", self.day); format!("{}/in.txt", dir)"#, "res/2/in.txt"),
        ("", r#"const DIR: &str = "res"; format!("{DIR}/day{:02}.txt", n)"#, "res/day02.txt"),
        ("", r#"format!("{}/day{}.txt", folder(), n); format!("{}/input.txt", dir)"#, ""),
        ("", r#"read("res/day1.txt"); read("res/day2.txt")"#, "res/day2.txt"),
    ] {
        let repository = Repository::with("puzzles/dayNN.txt").and("src/dayN.rs", code);
        assert_eq!(repository.and("src/util.rs", shared).input(2), expected, "{code} {shared}");
    }
    let crates = || Repository::with("dayN/Cargo.toml dayN/eg.txt dayN/notes.txt");
    let both = crates().and("dayN/src/main.rs", r#"read("eg.txt"); read("input.txt")"#);
    assert_eq!([2, 5].map(|day| both.input(day)), ["day2/input.txt", "day5/input.txt"]);
    let parts = crates()
        .and("dayN/src/bin/part1.rs", r#"include_str!("../../input1.txt")"#)
        .and("dayN/src/bin/part2.rs", r#"include_str!("../../input2.txt")"#);
    assert_eq!(parts.input(2), "day2/input1.txt day2/input2.txt");
}

#[test]
fn another_year_s_input_never_takes_this_one_s_place() {
    let repository = Repository::with("src/dayN.rs inputs/N.txt input/2021/day1.txt");
    let project = repository.open("", Some(Year(2021)));
    assert_eq!((project.year, project.layout.input(puzzle(2021, 2))), (Some(Year(2022)), None));
    assert_eq!(Repository::with("y2021/dayN.rs y2022/dayN.rs inputs/N.txt").input(2), "");
}

#[test]
fn a_template_in_each_year_s_folder_keeps_its_own_data() {
    let repository = Repository::with("2021/Cargo.toml 2022/Cargo.toml 2021/src/examples/NN.txt")
        .and("2021/src/bin/NN.rs", "fn part_one() {} fn main() { solve!(1, part_one, input) }")
        .and("2022/src/bin/NN.rs", "solution!(N); fn part_one() {}");
    let inputs = [2, 5].map(|day| repository.input(day));
    assert_eq!(inputs, ["2022/data/inputs/02.txt", "2022/data/inputs/05.txt"]);
    let Project { year, layout, .. } = repository.open("2021", None);
    assert_eq!(year, Some(Year(2021)));
    assert_eq!(layout.name_of(&layout.input(puzzle(2021, 5)).unwrap()), "2021/src/inputs/05.txt");
    assert_eq!(layout.examples(puzzle(2021, 2)), [layout.root.join("2021/src/examples/02.txt")]);
    assert_eq!(repository.open("2023", None).year, Some(Year(2023)));
}

#[test]
fn the_template_needs_no_day() {
    let repository = Repository::with("src/lib.rs").and("src/template.txt", "fn part_one() {}");
    assert_eq!(repository.days(), "src/bin/{day:02}.rs");
    assert_eq!(repository.input(1), "data/inputs/01.txt");
}

#[test]
fn examples_are_told_by_their_names() {
    for (paths, expected) in [
        ("data/examples/NN.txt data/examples/01-2.txt", "data/examples/{day:02}*.txt"),
        ("dayN/input dayN/sample dayN/sample_answer.txt", "day{day}/sample*"),
        ("input/dayNN-test.txt input/day02-test2.txt", "input/day{day:02}-test*.txt"),
        ("dayN/eg.txt", "day{day}/eg*.txt"),
        ("input/2023/examples/dayN.txt input/2023/dayN.md", ""),
    ] {
        let layout = Repository::with(&format!("src/dayN.rs {paths}")).detect("").unwrap().unwrap();
        assert_eq!(layout.examples.map(|found| found.to_string()).unwrap_or_default(), expected);
    }
}

#[test]
fn the_year_may_be_in_a_folder_above_the_days() {
    use crate::project::locate::{repository_root, short_year, year_around};
    let repository = Repository::with("2022/rust/day-NN/Cargo.toml");
    let (package, root) = (repository.0.path().join("2022/rust/day-02"), "2022/rust");
    assert!(repository_root(&package).ends_with(root));
    assert_eq!(year_around(repository_root(&package)), Some(Year(2022)));
    let names = ["aoc21", "AoC-21-rust", "advent_of_code_21", "aoc-day-21", "aoc12", "aoc210"];
    assert_eq!(
        names.map(|name| short_year(name) == Some(Year(2021))),
        [true, true, true, false, false, false]
    );
    assert_eq!(short_year("aoc12"), None);
}
