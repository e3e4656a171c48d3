//! What this machine remembers between two submissions. None of it is a verdict, so it is kept in
//! the cache folder.

use crate::digest;
use crate::failure::{Exit, OnFile, Result};
use crate::os::{files, folders, path};
use crate::puzzle::{Day, Part, Year};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The assumed length of a lock-out that this machine did not see begin. The longest that the
/// site is known to give is 15 minutes.
const LONGEST_LOCK_OUT: Duration = Duration::from_secs(20 * 60);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memo {
    /// An answer that was sent, and has had no verdict.
    pub unanswered: Option<(Part, String)>,
    /// The answers that were sent, but whose result could not be recorded.
    pub unrecorded: Vec<(Part, String)>,
    /// When each star was won from here, in seconds since 1970.
    pub won_at: BTreeMap<Part, i64>,
    /// The last lock-out's end in seconds since 1970, and how long the site said that it is.
    pub lock_out: Option<(i64, Duration)>,
}

impl Memo {
    /// Whether a lock-out can still have `left` to go until `end`. If not, the clock has changed.
    pub fn allows(&self, end: Timestamp, left: Duration) -> bool {
        let own = self.lock_out.filter(|&(own_end, _)| own_end == end.as_second());
        // The end was rounded up to the next second.
        left <= own.map_or(LONGEST_LOCK_OUT, |(_, length)| length + Duration::from_secs(1))
    }
}

/// The memos and locks of one year's submissions.
#[derive(Clone)]
pub struct Submissions {
    year: Year,
    folder: PathBuf,
}

impl Submissions {
    pub(super) fn new(year: Year, folder: &Path) -> Self {
        Self { year, folder: folder.to_owned() }
    }

    fn memo_path(&self, day: Day, input_key: &str) -> PathBuf {
        folders::cache().join(format!("submitted-{}-{day}-{input_key}.json", self.year))
    }

    pub fn memo(&self, day: Day, input_key: &str) -> Memo {
        files::recall(&self.memo_path(day, input_key)).unwrap_or_default()
    }

    pub fn keep_memo(&self, day: Day, input_key: &str, memo: &Memo) -> Result<()> {
        let path = self.memo_path(day, input_key);
        files::remember(&path, memo).on_file(Exit::Input, "write", &path)
    }

    /// Keeps two submissions from passing the same checks at once. `None` if another had the lock;
    /// then `on_wait` is called, and this returns once the other is over.
    pub fn lock(&self, day: Day, on_wait: impl FnOnce()) -> Result<Option<files::Lock>> {
        let folder = path::real(&self.folder).unwrap_or_else(|_| self.folder.clone());
        let name = format!("submit-{day}-{}", digest::of(folder.as_os_str().as_encoded_bytes()));
        let path = folders::cache().join(name).with_extension("lock");
        let lock = files::try_lock(&path).on_file(Exit::Input, "lock", &path)?;
        if lock.is_none() {
            on_wait();
            files::lock(&path).on_file(Exit::Input, "lock", &path)?;
        }
        Ok(lock)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_memo_is_read_with_and_without_its_later_fields() {
        let first = r#""unanswered":[1,"33"],"lock_out":[1000,{"secs":60,"nanos":0}]"#;
        let memo: Memo = serde_json::from_str(&format!("{{{first}}}")).unwrap();
        assert_eq!((memo.unanswered, memo.unrecorded), (Some((Part::One, "33".into())), vec![]));
        let later = format!(r#"{{{first},"unrecorded":[[2,"7"]],"won_at":{{"1":900}}}}"#);
        let memo: Memo = serde_json::from_str(&later).unwrap();
        assert_eq!((memo.unrecorded[0].0, memo.won_at[&Part::One]), (Part::Two, 900));
    }

    #[test]
    fn no_lock_out_outlasts_what_the_site_said() {
        let allows = |said, end, left| {
            let memo =
                Memo { lock_out: Some((1000, Duration::from_secs(said))), ..Memo::default() };
            memo.allows(Timestamp::from_second(end).unwrap(), Duration::from_secs(left))
        };
        assert!(allows(60, 1000, 61) && allows(7200, 1000, 7000));
        assert!(!allows(60, 1000, 62));
        assert!(allows(60, 2000, 900) && !allows(60, 2000, 30 * 86_400), "another machine's");
    }
}
