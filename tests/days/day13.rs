use crate::support::{assert_robust, error_line, example, seeded};
use aoc_2022::day13::{parse, part1, part2};
use aoc_2022::error::Result;
use proptest::collection::vec;
use proptest::prelude::*;
use std::cmp::Ordering;

fn solve(input: &str) -> Result<(usize, usize)> {
    parse(input).map(|packets| (part1(&packets), part2(&packets)))
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(13)), Ok((11, 91)));
    assert_robust(&example(13), solve);
}

#[test]
fn malformed_packets_are_errors() {
    for packet in ["", "7", "[", "[1", "[1,]", "[,1]", "[1[2]]", "[[]1]", "[[][]]", "[]]", "[],[]"]
    {
        assert_eq!(error_line(solve(&format!("[]\n{packet}\n\n[]\n[]"))), Some(2), "{packet}");
    }
    assert_eq!(error_line(solve("[]\n[]\n\n[]")), Some(4));
    assert_eq!(error_line(solve("[]\n[]\n[]\n[]")), Some(3));
}

#[test]
fn neither_depth_nor_numbers_are_limited() {
    let deep = format!("{}7{}", "[".repeat(100_000), "]".repeat(100_000));
    assert_eq!(solve(&format!("{deep}\n[7,0]")), Ok((1, 2)));
    assert_eq!(solve("[0099999999999999999999]\n[100000000000000000000]"), Ok((1, 2)));
}

#[derive(Clone, Debug)]
enum Value {
    Number(u8),
    List(Vec<Value>),
}

impl Value {
    fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::List(all) => {
                format!("[{}]", all.iter().map(Self::text).collect::<Vec<_>>().join(","))
            }
        }
    }

    fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(one), Self::Number(other)) => one.cmp(other),
            (Self::Number(_), _) => Self::List(vec![self.clone()]).compare(other),
            (_, Self::Number(_)) => other.compare(self).reverse(),
            (Self::List(one), Self::List(other)) => {
                let mut orders = one.iter().zip(other).map(|(one, other)| one.compare(other));
                orders.find(|order| order.is_ne()).unwrap_or(one.len().cmp(&other.len()))
            }
        }
    }
}

/// Few different numbers, so that comparisons go deep.
fn packet() -> impl Strategy<Value = Value> {
    let number = proptest::sample::select(&[2, 2, 2, 6, 10]).prop_map(Value::Number);
    let value = number.prop_recursive(4, 24, 3, |inner| vec(inner, 0..4).prop_map(Value::List));
    vec(value, 0..6).prop_map(Value::List)
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn agrees_with_comparing_trees(pairs in vec([packet(), packet()], 1..8)) {
        let text = |[left, right]: &[Value; 2]| format!("{}\n{}\n\n", left.text(), right.text());
        let input: String = pairs.iter().map(text).collect();
        let in_order =
            pairs.iter().zip(1..).filter(|([left, right], _)| left.compare(right).is_lt());
        let dividers = [2, 6].map(|n| Value::List(vec![Value::List(vec![Value::Number(n)])]));
        let mut sorted: Vec<&Value> = dividers.iter().chain(pairs.as_flattened()).collect();
        sorted.sort_by(|one, other| one.compare(other));
        let place =
            |divider: &Value| 1 + sorted.iter().position(|&p| std::ptr::eq(p, divider)).unwrap();
        let expected =
            (in_order.map(|(_, number)| number).sum(), dividers.iter().map(place).product());
        prop_assert_eq!(solve(&input), Ok(expected));
    }

    #[test]
    fn accepts_exactly_what_reduces_to_one_list(
        valid in packet(), at in any::<prop::sample::Index>(), new in r"[\[\],1 ]{0,2}"
    ) {
        let mut packet = valid.text();
        let at = at.index(packet.len());
        packet.replace_range(at..=at, &new);
        let mut reduced = packet.replace(|c: char| c.is_ascii_digit(), "1");
        for _ in 0..packet.len() {
            for (old, new) in
                [("11", "1"), ("[1", "[v"), (",1", ",v"), ("v,v", "v"), ("[]", "v"), ("[v]", "v")]
            {
                while reduced.contains(old) {
                    reduced = reduced.replace(old, new);
                }
            }
        }
        prop_assert_eq!(parse(&format!("{packet}\n[]")).is_ok(), reduced == "v", "{}", packet);
    }
}
