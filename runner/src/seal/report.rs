//! What `seal` or `unseal` did.

use crate::failure::Failure;

#[derive(Default)]
pub struct Exchanged {
    pub files: Vec<Handled>,
    /// What gave way, and where it is now.
    pub notes: Vec<String>,
    /// Each concerns one file, and did not stop the rest.
    pub failures: Vec<Failure>,
}

/// What became of one file.
#[derive(serde::Serialize)]
pub struct Handled {
    /// The one that was, or would have been, written.
    pub file: String,
    #[serde(flatten)]
    pub action: Action,
}

#[derive(Debug, PartialEq, serde::Serialize)]
#[serde(tag = "action", content = "reason", rename_all = "lowercase")]
pub enum Action {
    Written,
    Unchanged,
    /// It differs from the other side, and was left as it is for this reason.
    Kept(String),
}

impl Action {
    pub fn of(has_changed: bool, refusal: Option<String>) -> Self {
        refusal.map_or(if has_changed { Self::Written } else { Self::Unchanged }, Self::Kept)
    }
}
