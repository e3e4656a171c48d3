use crate::support::{assert_robust, example, seeded};
use aoc_2022::day16::{parse, part1, part2};
use aoc_2022::error::Result;
use proptest::collection::vec;
use proptest::prelude::*;

fn solve(input: &str) -> Result<(u64, u64)> {
    let cave = parse(input)?;
    Ok((part1(&cave)?, part2(&cave)?))
}

/// Valve 0 is `AA`. Each tunnel goes both ways, and a valve without any leads to itself.
fn describe(rates: &[u32], tunnels: &[(usize, usize)]) -> String {
    let name = |valve: usize| [valve / 26, valve % 26].map(|n| char::from(b'A' + n as u8));
    let line = |(valve, rate)| {
        let exits = exits(tunnels, valve).into_iter().map(|exit| String::from_iter(name(exit)));
        let (name, exits) = (String::from_iter(name(valve)), Vec::from_iter(exits).join(", "));
        format!("Valve {name} has flow rate={rate}; tunnels lead to valves {exits}\n")
    };
    rates.iter().enumerate().map(line).collect()
}

fn exits(tunnels: &[(usize, usize)], valve: usize) -> Vec<usize> {
    let both_ways = tunnels.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
    let exits = Vec::from_iter(both_ways.filter(|way| way.0 == valve).map(|way| way.1));
    if exits.is_empty() { vec![valve] } else { exits }
}

/// Minute by minute, the most that can be released with only the valves in each set.
fn naive_by_set(rates: &[u32], tunnels: &[(usize, usize)], minutes: u64) -> Vec<u64> {
    let mut best = vec![vec![0; 1 << rates.len()]; rates.len()];
    for minutes_left in 0..minutes {
        let from = |valve: usize| {
            let exits = exits(tunnels, valve);
            let with = |set: usize| {
                let gain = u64::from(rates[valve]) * minutes_left * (set >> valve & 1) as u64;
                let open = gain + best[valve][set & !(1 << valve)];
                exits.iter().map(|&exit| best[exit][set]).fold(open, u64::max)
            };
            (0..1 << rates.len()).map(with).collect()
        };
        best = (0..rates.len()).map(from).collect();
    }
    best.swap_remove(0)
}

fn naive(rates: &[u32], tunnels: &[(usize, usize)]) -> (u64, u64) {
    let (alone, pair) = (naive_by_set(rates, tunnels, 30), naive_by_set(rates, tunnels, 26));
    let splits = pair.iter().zip(pair.iter().rev()).map(|(mine, others)| mine + others);
    (alone[alone.len() - 1], splits.max().unwrap())
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(16)), Ok((1452, 1472)));
    assert_robust(&example(16), solve);
}

#[test]
fn solves_a_cave_with_many_equally_good_routes() {
    let rates = [0, 9, 9, 9, 9, 8, 8, 8, 8, 7, 7, 7, 7];
    let mut tunnels = Vec::from_iter((1..rates.len()).map(|valve| (0, valve)));
    tunnels.push((1, 2));
    assert_eq!(solve(&describe(&rates, &tunnels)), Ok(naive(&rates, &tunnels)));
}

#[test]
fn solves_a_cave_with_more_valves_than_lanes() {
    // Along a corridor, the valves with the lowest rates come first and the best are out of reach.
    let rates = Vec::from_iter(0..40);
    let tunnels = Vec::from_iter((1..rates.len()).map(|valve| (valve - 1, valve)));
    let total = |from: u64, minutes: u64| -> u64 {
        let opened = |count: u64| {
            (0..count).map(|n| (from + n) * minutes.saturating_sub(from + 2 * n + 1)).sum()
        };
        (0..15).map(opened).max().unwrap()
    };
    let best = (1..30).map(|from| total(from, 30)).max().unwrap();
    assert_eq!(part1(&parse(&describe(&rates, &tunnels)).unwrap()), Ok(best));
}

#[test]
fn tells_a_one_way_tunnel_from_a_cut_off_list() {
    let first = "Valve AA has flow rate=0; tunnel leads to valve BB\n";
    let second = "Valve BB has flow rate=1; tunnel leads to valve CC\n";
    let third = "Valve CC has flow rate=0; tunnel leads to valve AA\n";
    assert_eq!(solve(&[first, second, third].concat()), Ok((28, 24)));

    let whole = describe(&[0, 1, 2], &[(0, 1), (0, 2), (1, 2)]);
    let cut = whole.strip_suffix(", AB\n").unwrap();
    assert_eq!(solve(cut).map_err(|error| error.line()), Err(3));
}

#[test]
fn rejects_faults_in_the_network() {
    let line = |input: &str| solve(input).unwrap_err().line();
    assert_eq!(line(&describe(&[0, 1], &[(1, 2)])), 2);
    assert_eq!(line(&describe(&[0], &[]).repeat(2)), 2);
    assert_eq!(line(&describe(&[0], &[]).replace("AA", "BB")), 1);
    assert_eq!(line(&describe(&[1; 70], &[])), 65);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn agrees_with_trying_every_minute(
        rates in vec(prop_oneof![Just(0), 1..30_u32, 1..30_u32, any::<u32>()], 1..10),
        parents in vec(1..4_usize, 9),
        shortcuts in vec((0..9_usize, 0..9_usize), 0..3),
    ) {
        let tree = (1..rates.len()).map(|valve| (valve, valve.saturating_sub(parents[valve])));
        let shortcuts = shortcuts.iter().map(|(a, b)| (a % rates.len(), b % rates.len()));
        let tunnels = Vec::from_iter(tree.chain(shortcuts));
        prop_assert_eq!(solve(&describe(&rates, &tunnels)), Ok(naive(&rates, &tunnels)));
    }
}
