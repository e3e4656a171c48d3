#[aoc_generator({DAY})]
fn parse(input: &str) -> Vec<String> {
    input.lines().map(str::to_owned).collect()
}

#[aoc({DAY}, part1)]
fn part1(_lines: &[String]) -> Result<u64, &'static str> {
    Err("not solved yet")
}
