//! Narrow builds, which compile only what one day needs.
//!
//! `analysis` proves which days cannot matter, `selection` leaves them out, `blame` tells which
//! errors that may have caused, and `policy` says when the full build is used instead.

mod analysis;
mod blame;
pub mod policy;
mod selection;
mod stored;

pub use analysis::{Analysis, Doubt, is_known_macro};
pub use blame::{is_beyond_doubt, is_spurious_warning};
pub use selection::{Focus, Selection};
pub use stored::analyse;
