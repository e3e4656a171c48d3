//! Remembers what was downloaded to each place, so that a later edit of an input is noticed.
//!
//! Only a digest is kept, in the user's cache. Without it, an edited input passes as a new one.

use super::input::{self, Input};
use crate::os::{files, folders, path};
use crate::{digest, text};
use std::path::{Path, PathBuf};

pub fn remember(place: &Path, served: &[u8]) {
    _ = files::remember(&memo(place), &input::key_of(&text::repair_lossily(served.to_vec())));
}

/// Whether `input`, read from `place` with repairs, is other than what was downloaded to there.
pub fn is_altered(place: &Path, input: &Input) -> bool {
    files::recall::<String>(&memo(place)).is_some_and(|downloaded| downloaded != input.key)
}

fn memo(place: &Path) -> PathBuf {
    let place = path::real(place).unwrap_or_else(|_| place.to_owned());
    folders::cache().join("downloads").join(digest::of(place.as_os_str().as_encoded_bytes()))
}
