//! What `play` shows at the unlock and at its end.

use super::times::StarTimes;
use crate::puzzle::calendar::spell_wait;
use crate::puzzle::{Part, Puzzle};
use crate::store::input::Input;
use crate::term::{self, Audience, BOLD, DIM, NOTABLE, json, paint, units};
use crate::text;

/// Enough to see the input's form, and few enough to leave the question on a small screen.
const FIRST_LINES: usize = 3;

pub fn first_lines(input: &Input) {
    let bytes = std::fs::read(&input.path).unwrap_or_default();
    let content = String::from_utf8_lossy(&bytes);
    let count = content.lines().count();
    let size = format!("{count} line{}", if count == 1 { "" } else { "s" });
    term::did("Input", format_args!("{}, {size}", input.name));
    for line in content.lines().take(FIRST_LINES) {
        term::aside(format_args!("    {}\n", term::shortened(&text::printable(line), 4)));
    }
}

pub fn times(Puzzle { year, day }: Puzzle, times: &StarTimes, audience: Audience) {
    let since = if times.is_since_unlock { "unlock" } else { "start" };
    if audience == Audience::Json {
        let seconds = times.parts.map(|(star, _)| star.map(|time| time.as_secs()));
        let object = serde_json::json!({ "year": year, "day": day, "since": since, "star_seconds": seconds });
        return json::object(&object);
    }
    term::line(paint(BOLD, format_args!("\n{year} day {day} is solved")));
    for (part, (star, run)) in Part::BOTH.into_iter().zip(times.parts) {
        let star = star.map_or("won earlier, or in the browser".to_owned(), |time| {
            format!("{} after the {since}", paint(BOLD, spell_wait(time)))
        });
        let run = run.map(|time| paint(DIM, format_args!("  (runs in {})", units::duration(time))));
        term::line(format_args!(
            "  part {part}  {} {star}{}",
            paint(NOTABLE, '*'),
            run.unwrap_or_default()
        ));
    }
}
