#[aoc_generator({DAY})]
fn parse(input: &str) -> Vec<{LINE}> {
    input.lines(){TO_LINE}.collect()
}

#[aoc({DAY}, part1)]
fn part1(_lines: &[{LINE}]) -> Result<u64, &'static str> {
    Err("not solved yet")
}
