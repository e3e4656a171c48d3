//! Shows a file in the user's browser.

use std::path::Path;

/// Uses the program that `BROWSER` names, or else the system's choice.
pub fn open(file: &Path) -> Result<(), opener::OpenError> {
    // A relative path could pass for an option, or for an address to look up.
    opener::open_browser(super::path::real_so_far(file))
}
