//! Adds a day, in the manner of the days that the project has. Nothing is overwritten.

mod changes;
mod macros;
mod mod_line;
mod package;
mod plain;
mod stubs;
mod template;

pub use changes::Change;
pub use macros::{add_day as add_day_on_macros, existing_days};
pub use plain::{Neighbour, NewDay};
