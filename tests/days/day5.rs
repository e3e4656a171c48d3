use crate::support::{assert_robust, error_line, example, seeded};
use aoc_2022::day5::{parse, part1, part2};
use aoc_2022::error::Result;
use proptest::collection::vec;
use proptest::prelude::*;

fn solve(input: &str) -> Result<(String, String)> {
    parse(input).map(|procedure| (part1(&procedure), part2(&procedure)))
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(5)), Ok(("LOFN".into(), "KOFW".into())));
    assert_robust(&example(5), solve);
}

#[test]
fn rows_may_lack_their_trailing_spaces() {
    let stripped: String = example(5).lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    assert_eq!(solve(&stripped), solve(&example(5)));
}

#[test]
fn a_first_row_that_was_trimmed_is_an_error() {
    let input = "    [A]    \n[B] [C]    \n[D] [E] [F]\n 1   2   3 \n\nmove 1 from 3 to 1";
    assert_eq!(solve(input), Ok(("FA".into(), "FA".into())));
    assert_eq!(error_line(solve(input.trim())), Some(1));
}

#[test]
fn impossible_drawings_and_moves_are_errors() {
    for (input, line) in [
        ("[A] [B]\n[C]\n 1   2\n\nmove 1 from 1 to 2", 2),
        (" [A]\n 1   2\n\nmove 1 from 1 to 2", 1),
        ("[A] [B]\n 1\n\nmove 1 from 1 to 1", 2),
        ("[A]\n 1   3\n\nmove 1 from 1 to 2", 2),
        ("[A]\n 1   2\n\n", 2),
        ("[A]\n 1   2\n\nmove 1 from 1 to 3", 4),
        ("[A]\n 1   2\n\nmove 1 from 0 to 2", 4),
        ("[A]\n 1   2\n\nmove 1 from 1 to 2\nmove 1 from 1 to 2", 5),
    ] {
        assert_eq!(error_line(solve(input)), Some(line), "{input:?}");
    }
}

/// The drawing of `stacks`, each given from the bottom up.
fn drawing(stacks: &[Vec<char>]) -> String {
    let mut text = String::new();
    for level in (0..stacks.iter().map(Vec::len).max().unwrap()).rev() {
        let cell =
            |stack: &Vec<char>| stack.get(level).map_or("    ".into(), |c| format!("[{c}] "));
        text.extend(stacks.iter().map(cell).chain(["\n".into()]));
    }
    text.extend((1..=stacks.len()).map(|label| format!(" {label:<3}")));
    text + "\n\n"
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn agrees_with_moving_the_crates(
        mut stacks in vec(vec(proptest::char::range('A', 'Z'), 0..6), 2..40),
        moves in vec((0..99_usize, 0..99_usize, 0..99_usize), 1..30),
    ) {
        stacks[1].push('Q');
        let mut input = drawing(&stacks);
        let (mut singly, mut at_once) = (stacks.clone(), stacks.clone());
        for (count, from, to) in moves {
            let (from, to) = (from % stacks.len(), to % stacks.len());
            let count = count % (singly[from].len() + 1);
            input += &format!("move {count} from {} to {}\n", from + 1, to + 1);
            for _ in 0..count {
                let lifted = singly[from].pop();
                singly[to].extend(lifted);
            }
            let kept = at_once[from].len() - count;
            let lifted = at_once[from].split_off(kept);
            at_once[to].extend(lifted);
        }
        let tops = |stacks: Vec<Vec<char>>| stacks.iter().filter_map(|s| s.last()).collect();
        prop_assert_eq!(solve(&input), Ok((tops(singly), tops(at_once))));
    }
}
