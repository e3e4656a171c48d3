//! Reports go through a file, so that standard input and output stay the solver's.
//!
//! An event is its kind, a space, its text's length in bytes, a line feed, and the text.

use crate::os::give_up;
use std::fs::File;
use std::io::Write;
use std::panic;
use std::path::Path;
use std::sync::Arc;

/// Without a file, events are printed for a person to read.
#[derive(Clone)]
pub struct Events(Option<Arc<File>>);

impl Events {
    pub fn to(path: Option<&Path>) -> Self {
        Self(path.map(|path| match File::options().append(true).create(true).open(path) {
            Ok(file) => Arc::new(file),
            Err(error) => give_up(&format!("could not open {}: {error}", path.display())),
        }))
    }

    /// One write for each event, as several threads can panic at once.
    pub fn send(&self, kind: &str, text: &str) {
        let Some(mut file) = self.0.as_deref() else { return println!("{kind}: {text}") };
        if let Err(error) = file.write_all(format!("{kind} {}\n{text}", text.len()).as_bytes()) {
            give_up(&format!("could not write the solver's result: {error}"));
        }
    }

    /// A hook sees panics under `panic = "abort"` too, which `catch_unwind` does not.
    pub fn record_panics(&self) {
        if self.0.is_none() {
            return;
        }
        let events = self.clone();
        let usual = panic::take_hook();
        let wants_backtrace =
            std::env::var_os("RUST_BACKTRACE").unwrap_or_else(|| "0".into()) != "0";
        panic::set_hook(Box::new(move |info| {
            let payload = info.payload();
            let message = (payload.downcast_ref::<&str>().copied())
                .or_else(|| payload.downcast_ref::<String>().map(String::as_str))
                .unwrap_or("a value that is not text");
            let place = info.location().map(|place| format!(" at {place}")).unwrap_or_default();
            events.send("panic", &format!("panicked{place}: {message}"));
            if wants_backtrace {
                usual(info);
            }
        }));
    }
}
