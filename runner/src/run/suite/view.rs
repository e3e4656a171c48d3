//! The result of a day's tests.

use super::TestRun;
use crate::term::{Audience, json};
use serde_json::json;

/// The harness has told a person all there is.
pub fn tested(run: &TestRun, audience: Audience) {
    let TestRun { year, day, file, count, trouble } = run;
    if audience == Audience::Json {
        let status = if trouble.is_some() { "failed" } else { "ok" };
        json::object(&json!({
            "year": year, "day": day, "file": file, "tests": count, "status": status, "message": trouble,
        }));
    }
}
