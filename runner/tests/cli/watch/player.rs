//! A player at a terminal.

use crate::support::mock::Mock;
use crate::support::{Project, Running, eventually};
use std::io::Write;
use std::process::{ChildStdin, Stdio};

pub const PROMPT: &str = "q quit";

pub struct Player {
    pub running: Running,
    keyboard: ChildStdin,
    /// How much of the output has been looked at.
    seen: usize,
}

impl Player {
    pub fn start(project: &Project, line: &str) -> Self {
        let mut command = project.on_terminal(line);
        command.stdin(Stdio::piped());
        let mut running = project.start_command(command);
        Self { keyboard: running.child.stdin.take().unwrap(), running, seen: 0 }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// What was printed since the last call, up to the end of `text`, without escape codes.
    pub fn until(&mut self, text: &str) -> String {
        let news = || {
            let printed = std::fs::read(&self.running.log).unwrap();
            let plain = console::strip_ansi_codes(&String::from_utf8_lossy(&printed)).into_owned();
            plain[self.seen..].replace('\r', " ")
        };
        let _shown_on_failure = OnPanic(|| eprintln!("{}", news()));
        eventually(text, || news().contains(text));
        let news = news();
        drop(_shown_on_failure);
        let length = news.find(text).unwrap() + text.len();
        self.seen += length;
        news[..length].to_owned()
    }

    /// As [`Self::until`] the line of keys that follows `text`.
    pub fn rest_after(&mut self, text: &str) -> String {
        self.until(text) + &self.until(PROMPT)
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("it ends", || self.running.child.try_wait().unwrap().is_some());
        self.running.child.wait().unwrap().code()
    }
}

struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            (self.0)();
        }
    }
}

/// Has `mock` call `react` with each request's line, and spares `project` the throttle's waits.
pub fn on_request(mock: &Mock, project: &Project, mut react: impl FnMut(&str) + Send + 'static) {
    let cache = project.path(&project.cache(""));
    mock.state().on_request = Some(Box::new(move |line| {
        let files = cache.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let turns = files.filter(|it| it.to_string_lossy().contains("/throttle-"));
        turns.for_each(|path| drop(std::fs::remove_file(path)));
        react(line);
    }));
}

/// `body`, as a solver that adds `letter` to the file `runs` for each run on the real input.
pub fn counted(letter: char, body: &str) -> String {
    format!(
        "{{ if std::env::var(\"AOC_EXAMPLE\").is_err() {{ use std::io::Write;
            let file = std::fs::File::options().create(true).append(true).open(\"runs\");
            write!(file.unwrap(), \"{letter}\").unwrap(); }} {body} }}"
    )
}

pub fn both_parts(number: u8, first: &str, second: &str) -> String {
    use crate::support::day;
    day(number, first) + &day(number, second).replace("part1", "part2")
}
