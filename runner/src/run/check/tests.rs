use super::{Check, steps};
use crate::failure::Exit;
use crate::puzzle::Part::One;
use crate::puzzle::SolverId;
use crate::term::Listener;
use crate::testing::player::{ANSWERS, Ending, Player, giving, solver};

const EXAMPLE: &str = "input/2022/examples/day2.txt";
const EXPECTED: &str = "input/2022/examples/day2.toml";

/// Days 1 and 2 give their numbers, and there is no token to fetch an input with.
fn two_days() -> Player {
    let player = Player::new();
    player.outside.has_token.store(false, std::sync::atomic::Ordering::Relaxed);
    for day in 1..=2 {
        player.solves(day, One, giving(&day.to_string()));
        player.write(&format!("input/2022/day{day}.txt"), "abc\n");
    }
    player
}

impl Player {
    fn checks(&self, line: &str) -> Ending {
        self.runs(line, |context, flags: Check| {
            let told = self.transcript;
            let results =
                steps::check(&context, &flags.settings(), |_, run, _| told.complain(run))?;
            results.failures.iter().for_each(|failure| told.failure(failure));
            results.recorded.inspect(|(count, _)| told.note(&format!("{count} recorded")));
            Ok(results.exit)
        })
    }
}

#[test]
fn strict_wants_every_real_input_and_every_answer() {
    let player = two_days();
    let unknown = "no answer is known for day 1 part 1, day 2 part 1";
    player.checks("--strict").exits(Exit::Answer).says(unknown);
    player.checks("--strict --record").exits(Exit::Done).says("2 recorded");
    player.checks("--strict").exits(Exit::Done);

    std::fs::remove_file(player.path("input/2022/day2.txt")).unwrap();
    let missing = "no real input was checked for day 2";
    for line in ["--strict", "--strict -d 2"] {
        player.checks(line).exits(Exit::Answer).says(missing);
    }
    player.write(EXAMPLE, "x").write(EXPECTED, "part1 = \"2\"").checks("").exits(Exit::Done);
    player.checks("--strict").exits(Exit::Answer).says(missing);
    player.checks("--strict -e").exits(Exit::Done);
}

#[test]
fn an_answer_is_not_recorded_if_an_example_or_a_variant_speaks_against_it() {
    let player = two_days();
    player.outside.save(SolverId { name: Some("Off".into()), ..solver(1, One) }, giving("7"));
    player.write(EXAMPLE, "x").write(EXPECTED, "part1 = \"9\"");
    let ending = player.checks("--record").exits(Exit::Answer);
    ending.says("disagree").says("expected 9").says("0 recorded");
    assert!(!player.path(ANSWERS).exists());
}

#[test]
fn a_recorded_answer_is_never_replaced() {
    let player = two_days();
    player.checks("--record").exits(Exit::Done).says("2 recorded");
    let recorded = player.read(ANSWERS);
    player.solves(1, One, giving("4")).checks("--record").exits(Exit::Answer).says("expected 1");
    assert_eq!(player.read(ANSWERS), recorded);
}
