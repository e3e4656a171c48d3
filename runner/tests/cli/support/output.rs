//! What a run of the binary printed.

use serde_json::Value;
use std::path::PathBuf;
use std::process::Child;

#[derive(Debug)]
pub struct Output {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<std::process::Output> for Output {
    fn from(output: std::process::Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8_lossy(&it).into_owned());
        assert!(!stderr.contains("panicked at runner"), "{stderr}");
        Self { code: output.status.code(), stdout, stderr }
    }
}

impl Output {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// On standard error.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(
            !self.stdout.contains(text) && !self.stderr.contains(text),
            "{text:?} in:\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// The exit code and both streams, for `insta::assert_snapshot!`. Times are masked, and the
    /// note about dependencies is left out, as it depends on which test came first.
    pub fn screen(&self) -> String {
        let is_kept = |line: &&str| !line.starts_with("note: compiling dependencies");
        let stderr: String = self.stderr.split_inclusive('\n').filter(is_kept).collect();
        let mut screen = format!("exit {}\n", self.code.expect("a signal ended it"));
        for (name, text) in [("stdout", &self.stdout), ("stderr", &stderr)] {
            if !text.is_empty() {
                screen += &format!("--- {name}\n{}", super::screen::without_times(text));
            }
        }
        screen
    }

    /// Standard output, every line of which must be JSON.
    #[track_caller]
    pub fn records(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    /// One text field of each record.
    pub fn column(&self, field: &str) -> Vec<String> {
        self.records()
            .iter()
            .map(|record| record[field].as_str().unwrap_or("-").to_owned())
            .collect()
    }

    /// The run succeeded with these answers, in cargo-aoc's format.
    #[track_caller]
    pub fn answers(self, expected: &[&str]) -> Self {
        let lines = self.stdout.lines().filter(|line| line.starts_with("Day "));
        let answers: Vec<_> = lines.filter_map(|line| Some(line.split_once(" : ")?.1)).collect();
        assert_eq!(answers, expected, "\n{}\n{}", self.stdout, self.stderr);
        self.exits(0)
    }
}

/// A run in the background, which is killed when this is dropped.
pub struct Running {
    pub child: Child,
    /// Takes both of its streams.
    pub log: PathBuf,
}

impl Running {
    pub fn printed(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }

    pub fn wait_for(&self, text: &str) {
        super::eventually(text, || self.printed().contains(text));
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
