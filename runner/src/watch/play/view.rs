//! The end of `play`.

use crate::puzzle::calendar::spell_wait;
use crate::puzzle::{Part, Puzzle};
use crate::term::{self, Audience, BOLD, DIM, NOTABLE, json, paint, units};
use crate::watch::playing::StarTimes;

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
