//! What `sync` fetched.

use super::steps::Synced;
use crate::term::{self, Audience, json};
use crate::text::counted;

pub fn show(synced: &Synced, audience: Audience) {
    if audience == Audience::Json {
        return json::object(synced);
    }
    let Synced { year, days, inputs, pages, .. } = synced;
    let days = counted(days.len(), "day");
    let fetched = match (inputs.len(), pages.len()) {
        (0, 0) => "nothing to fetch".to_owned(),
        (inputs, pages) => {
            format!("fetched {} and {}", counted(inputs, "input"), counted(pages, "page"))
        }
    };
    term::line(format_args!("AOC {year}: {days} with a solver or a star; {fetched}"));
}
