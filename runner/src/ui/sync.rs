//! What `sync` fetched.

use super::{Audience, json};
use crate::app::sync::Synced;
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
    super::line(format_args!("AOC {year}: {days} with a solver or a star; {fetched}"));
}
