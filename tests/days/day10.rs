use crate::support::{assert_robust, error_line, example};
use aoc_2022::day10::{parse, part1, part2};
use aoc_2022::error::Result;

const SCREEN: &str = "\
###...##...##..#..#.####..##..#....#....
#..#.#..#.#..#.#.#..#....#..#.#....#....
#..#.#..#.#....##...###..#..#.#....#....
###..#..#.#....#.#..#....####.#....#....
#.#..#..#.#..#.#.#..#....#..#.#....#....
#..#..##...##..#..#.#....#..#.####.####.";

fn solve(input: &str) -> Result<(i64, String)> {
    parse(input).map(|history| (part1(&history), part2(&history)))
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(10)), Ok((11_660, SCREEN.into())));
    assert_robust(&example(10), solve);
}

#[test]
fn the_program_must_fill_the_screen_and_may_run_on() {
    assert_eq!(error_line(solve(&"noop\n".repeat(239))), Some(239));
    assert_eq!(solve(&(example(10) + "addx 7\nnoop\n")), solve(&example(10)));
}

#[test]
fn the_sprite_may_leave_the_screen() {
    let (strength, screen) = solve(&"addx -2000000000\n".repeat(120)).unwrap();
    let cycles = [20, 60, 100, 140, 180, 220];
    assert_eq!(strength, cycles.map(|at| at * (1 - (at / 2 - 1) * 2_000_000_000)).iter().sum());
    assert_eq!(screen.matches('#').count(), 2);
}
