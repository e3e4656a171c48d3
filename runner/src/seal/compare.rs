//! Which side of a file has changed since the two last agreed.
//!
//! This machine's record of that state is not enough. If two machines each seal a file of their
//! own, and git then takes one, the other machine sees only that the sealed side has changed. So a
//! sealed file also says which versions it has replaced.

use crate::{digest, text};

/// Names a version of a file, and tells nothing about it without the key.
pub type Mark = [u8; 8];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Changed {
    Neither,
    Input,
    Sealed,
    /// Or nothing shows that only one has.
    Both,
}

/// Git gives a file other line ends on another system, and that makes no other version.
pub fn version_of(content: &[u8]) -> String {
    digest::of(
        text::repair(content.to_vec())
            .map_or_else(|_| content.to_vec(), |repaired| repaired.text.into()),
    )
}

/// The three are versions. `follows_input` is whether the sealed one has replaced the input's.
pub fn changed(input: &str, sealed: &str, agreed: Option<&str>, follows_input: bool) -> Changed {
    if input == sealed {
        Changed::Neither
    } else if agreed == Some(sealed) {
        Changed::Input
    } else if follows_input && agreed.is_none_or(|agreed| agreed == input) {
        Changed::Sealed
    } else {
        Changed::Both
    }
}

/// The `past` of a file that replaces the version `latest`.
pub fn extended(past: &[Mark], latest: Mark) -> Vec<Mark> {
    /// More would push the first zero byte past where git looks for one.
    const MOST: usize = 256;
    let older = past.iter().copied().filter(|&mark| mark != latest);
    [latest].into_iter().chain(older).take(MOST).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_is_newer_only_on_proof() {
        for (sealed, agreed, follows_input, expected) in [
            ("mine", None, false, Changed::Neither),
            ("old", Some("old"), false, Changed::Input),
            // An edit here was undone.
            ("new", Some("new"), true, Changed::Input),
            ("new", Some("mine"), true, Changed::Sealed),
            ("new", None, true, Changed::Sealed),
            // Git has put another machine's file in the place of the one sealed here.
            ("theirs", Some("mine"), false, Changed::Both),
            ("theirs", Some("old"), true, Changed::Both),
            ("theirs", None, false, Changed::Both),
        ] {
            assert_eq!(changed("mine", sealed, agreed, follows_input), expected, "{agreed:?}");
        }
    }
}
