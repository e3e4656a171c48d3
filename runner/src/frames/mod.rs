//! The grids that a solver prints: finds them, and makes a page or a GIF of them.

mod animation;
mod drawings;
mod find;
mod frame;
mod legend;
mod page;
mod pen;
mod recording;
mod reel;
#[cfg(test)]
mod tests;

pub use animation::render as gif;
pub use drawings::blocks_in;
pub use page::render as html;
pub use recording::{Recorder, Recording};

use find::Finder;
use frame::{Frame, Symbols};
