use crate::support::{assert_robust, error_line, example, seeded};
use aoc_2022::day11::{parse, part1, part2};
use aoc_2022::error::Result;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

fn solve(input: &str) -> Result<(u128, u128)> {
    parse(input).and_then(|troop| Ok((part1(&troop)?, part2(&troop)?)))
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(11)), Ok((26_544, 7_127_100_588)));
    assert_robust(&example(11), solve);
}

#[test]
fn impossible_notes_are_errors() {
    for (old, new, line) in [
        ("Monkey 1", "Monkey 2", 8),
        ("by 2\n", "by 0\n", 11),
        ("true: throw to monkey 4", "true: throw to monkey 5", 12),
        ("false: throw to monkey 4", "false: throw to monkey 2", 20),
        ("old + 4", "old - 4", 10),
        ("by 11", "by 999999999999999997", 25),
    ] {
        assert_eq!(error_line(solve(&example(11).replace(old, new))), Some(line), "{new}");
    }
}

#[derive(Clone, Debug)]
struct Note {
    items: Vec<u128>,
    operator: char,
    /// `None` stands for `old`.
    operand: Option<u128>,
    divisor: u128,
    /// How many places further on, in a circle, each target sits.
    throws: [usize; 2],
}

impl Note {
    fn targets(&self, number: usize, monkeys: usize) -> [usize; 2] {
        self.throws.map(|throw| (number + 1 + throw % (monkeys - 1)) % monkeys)
    }
}

fn write(notes: &[Note]) -> String {
    let note = |(number, note): (usize, &Note)| {
        let items = note.items.iter().map(u128::to_string).collect::<Vec<_>>().join(", ");
        let operand = note.operand.map_or("old".into(), |operand| operand.to_string());
        let [if_true, if_false] = note.targets(number, notes.len());
        let Note { operator, divisor, .. } = note;
        format!(
            "Monkey {number}:\n  Starting items: {items}\n  \
             Operation: new = old {operator} {operand}\n  Test: divisible by {divisor}\n    \
             If true: throw to monkey {if_true}\n    If false: throw to monkey {if_false}\n\n"
        )
    };
    notes.iter().enumerate().map(note).collect()
}

fn play(mut notes: Vec<Note>, rounds: usize, relief: impl Fn(u128) -> u128) -> Option<u128> {
    let mut counts = vec![0; notes.len()];
    for number in (0..notes.len()).cycle().take(rounds * notes.len()) {
        while let Some(old) = notes[number].items.pop() {
            let note = &notes[number];
            let operation =
                if note.operator == '+' { u128::checked_add } else { u128::checked_mul };
            let new = relief(operation(old, note.operand.unwrap_or(old))?);
            let target =
                note.targets(number, notes.len())[usize::from(!new.is_multiple_of(note.divisor))];
            notes[target].items.push(new);
            counts[number] += 1;
        }
    }
    counts.sort_unstable();
    Some(counts.iter().rev().take(2).product())
}

fn assert_agrees_with_playing(notes: Vec<Note>) {
    let troop = parse(&write(&notes)).unwrap();
    let modulus: u128 = notes.iter().map(|note| note.divisor).product();
    assert_eq!(part1(&troop).ok(), play(notes.clone(), 20, |worry| worry / 3));
    assert_eq!(part2(&troop).ok(), play(notes, 10_000, |worry| worry % modulus));
}

#[test]
fn items_need_not_repeat_a_state() {
    let note = |(divisor, operator, operand)| Note {
        items: vec![1, 20, 300, 4000, 50_000],
        operator,
        operand,
        divisor,
        throws: [0, 1],
    };
    let rules = [(3, '+', Some(5)), (1_000_000_007, '*', Some(11)), (998_244_353, '*', None)];
    assert_agrees_with_playing(rules.map(note).to_vec());
}

fn note() -> impl Strategy<Value = Note> {
    let operation = (select(&['+', '*']), proptest::option::weighted(0.8, 0..20_u128));
    (vec(0..100_u128, 0..3), operation, 1..24_u128, [0..9_usize, 0..9_usize]).prop_map(
        |(items, (operator, operand), divisor, throws)| Note {
            items,
            operator,
            operand,
            divisor,
            throws,
        },
    )
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn agrees_with_playing_every_round(notes in vec(note(), 2..8)) {
        assert_agrees_with_playing(notes);
    }
}
