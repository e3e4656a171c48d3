//! The copies of an input that a day's code opens, such as one in each part's folder.

use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::os::path::from_here;
use crate::puzzle::Day;
use crate::session::context::Context;
use crate::store::Store;
use crate::store::private::Private;

/// Writes those that are missing or empty, and those that hold the input's `previous` content.
pub fn write(context: &Context, store: &Store, day: Day, previous: Option<&[u8]>) -> Result<()> {
    let input = store.inputs.path(day);
    for copy in context.project.layout.input_copies(store.puzzle(day)) {
        let old = files::read_if_present(&copy).on_file(Exit::Input, "read", &copy)?;
        if copy != input && old.is_none_or(|old| old.is_empty() || Some(&*old) == previous) {
            let content = std::fs::read(&input).on_file(Exit::Input, "read", &input)?;
            store.root.require_reachable(&copy)?;
            Private::Input.write(&copy, content)?;
            context.listener.did("Copied", &format!("the input to {}", from_here(&copy)));
        }
    }
    Ok(())
}
