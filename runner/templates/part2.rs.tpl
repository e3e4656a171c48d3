
#[aoc({DAY}, part2)]
fn part2(_lines: &[{LINE}]) -> Result<u64, &'static str> {
    Err("not solved yet")
}
