use super::*;
use insta::assert_snapshot;
use proptest::prelude::*;

const PARSER: &str =
    "pub type Input = Vec<u8>;\n\npub fn parse(input: &str) -> Input {\n    input.into()\n}\n";

fn emptied(texts: &[(&str, &str)], outside: &str, parser: Option<&str>) -> String {
    let file = |&(name, text): &(&str, &str)| ModelFile {
        name: name.into(),
        text: text.into(),
        part: None,
    };
    let wishes = Wishes {
        day: crate::testing::day(7),
        is_finale: false,
        outside_words: &outside.split_whitespace().map(str::to_owned).collect(),
        stated_parts: &[],
        input: "in/7.txt",
        parser,
        none_means_unsolved: false,
    };
    of(&texts.iter().map(file).collect::<Vec<_>>(), &wishes).join("-----\n")
}

const WITH_TRAIT: &str = r#"
//! Lanterns.
use crate::{grid::Grid, Solution};
use itertools::Itertools;
use Lamp::*;

enum Lamp { On, Off }

#[derive(Default)]
pub struct Day7 {
    lamps: Vec<Lamp>,
}

impl Day7 {
    fn count(&self) -> usize { self.lamps.iter().tuples().count() }
}

impl Solution for Day7 {
    type Answer = usize;

    fn day() -> u8 { 7 }

    fn part_one(&mut self, mut grid: Vec<u8>) -> usize { Grid::new(grid); self.count() }

    fn part_two(&self, (a, b): (u8, u8)) -> impl Display { 4711 }
}

#[test]
fn example() {}
"#;

#[test]
fn a_struct_keeps_its_trait_and_loses_its_puzzle() {
    assert_snapshot!(emptied(&[("day7", WITH_TRAIT)], "Day7", None), @r#"
    use crate::Solution;

    #[derive(Default)]
    pub struct Day7 {}

    impl Solution for Day7 {
        type Answer = usize;

        fn day() -> u8 { 7 }

        fn part_one(&mut self, _grid: Vec<u8>) -> usize {
            todo!("not solved yet")
        }

        fn part_two(&self, _: (u8, u8)) -> u64 {
            todo!("not solved yet")
        }
    }
    "#);
}

#[test]
fn a_main_that_only_calls_the_parts_is_kept_across_files() {
    let main = "mod maths;\nmod puzzle;\nuse maths::*;\nuse puzzle::*;\nuse std::{cmp, fs};\nfn main() {\n    \
        let rooms = parse_rooms(&fs::read_to_string(\"7.txt\").unwrap()).unwrap();\n    \
        println!(\"{}\", pt1(&rooms));\n    println!(\"{}\", pt2(&rooms));\n}";
    let puzzle = "pub struct Room(u8);\npub fn parse_rooms(text: &str) -> Result<Vec<Room>, String> { x }\n\
        pub fn pt1(rooms: &[Room]) -> u8 { cmp::max(1, 2) }\npub fn pt2(rooms: &Vec<Room>) -> u8 { gcd() }";
    let files = [("main", main), ("maths", "pub fn gcd() {}"), ("puzzle", puzzle)];
    assert_snapshot!(emptied(&files, "", Some(PARSER)), @r#"
    mod puzzle;

    use puzzle::*;
    use std::fs;

    fn main() {
        let rooms = parse_rooms(&fs::read_to_string("7.txt").unwrap()).unwrap();
        println!("{}", pt1(&rooms));
        println!("{}", pt2(&rooms));
    }
    -----
    -----
    pub type Input = Vec<u8>;

    fn parse_text(input: &str) -> Input {
        input.into()
    }

    pub fn parse_rooms(input: &str) -> Result<Input, String> {
        Ok(parse_text(input))
    }

    pub fn pt1(_input: &Input) -> u8 {
        todo!("not solved yet")
    }

    pub fn pt2(_input: &Input) -> u8 {
        todo!("not solved yet")
    }
    "#);
}

#[test]
fn a_main_that_knows_its_puzzle_or_holds_back_part_1_becomes_a_plain_one() {
    for rest in [
        "for line in text.lines() { part_1(line); part_2(line); }",
        "let (a, b) = (part_1(text), part_2(text)); println!(\"{a} {b}\");",
    ] {
        let text = format!(
            "fn main() -> io::Result<()> {{ let text = include_str!(\"../7.txt\"); {rest} }}\n\
             fn part_1(line: &str) -> u8 {{ 1 }}\nfn part_2(line: &str) -> u8 {{ 2 }}"
        );
        insta::allow_duplicates! {
            assert_snapshot!(emptied(&[("main", &text)], "", None), @r#"
            fn main() -> io::Result<()> {
                let input = include_str!("../7.txt");
                println!("Part 1: {}", part_1(input));
                println!("Part 2: {}", part_2(input));
                Ok(())
            }

            fn part_1(_input: &str) -> u64 {
                todo!("not solved yet")
            }

            fn part_2(_input: &str) -> u64 {
                todo!("not solved yet")
            }
            "#);
        }
    }
}

#[test]
fn variants_go_and_a_missing_part_2_comes() {
    let text = "#[aoc_generator(day7, part1, Fast)]\r\nfn bits(text: &str) -> u8 { 1 }\r\n\
        #[aoc(day7, part1, Fast)]\r\nfn fast(bits: &u8) -> u8 { 1 }\r\n\
        #[aoc(day7, part1)]\r\nfn solve_one(text: &str) -> u8 { 1 }\r\n";
    let new = emptied(&[("day7", text)], "", Some(PARSER));
    assert_eq!(new.matches('\n').count(), new.matches("\r\n").count());
    assert_snapshot!(new.replace('\r', ""), @r#"
    pub type Input = Vec<u8>;

    pub fn parse(input: &str) -> Input {
        input.into()
    }

    #[aoc(day7, part1)]
    fn solve_one(input: &str) -> u8 {
        let _input = parse(input);
        todo!("not solved yet")
    }

    #[aoc(day7, part2)]
    fn solve_two(input: &str) -> u8 {
        let _input = parse(input);
        todo!("not solved yet")
    }
    "#);
}

#[test]
fn the_parser_replaces_items_of_its_names_and_a_macro_keeps_its_imports() {
    let text = "use aoc::{Puzzle, start};\nstruct Input(u8);\nfn parse(text: &str) -> Input { Input(1) }\n\
        fn part1(text: &str) -> u8 { parse(text).0 }\nfn part2(text: &str) -> u8 { 2 }\nstart!(part1, part2);";
    let new = emptied(&[("day7", text)], "", Some(PARSER));
    assert!(new.starts_with("use aoc::{Puzzle, start};") && !new.contains("struct"), "{new}");
    assert_eq!(new.matches("fn parse").count(), 1, "{new}");
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn a_model_that_is_cut_off_anywhere_still_gives_its_whole_items(length in 0..WITH_TRAIT.len()) {
        let text = format!("pub fn first_part() -> u8 {{ 1 }}\n{}", &WITH_TRAIT[..length]);
        prop_assert!(emptied(&[("day7", &text)], "Day7 first_part", None).contains(UNSOLVED));
    }
}
