//! Shows the records of the `log` crate on standard error, as `RUST_LOG` asks.

use log::{Level, LevelFilter, Log, Metadata, Record};
use std::env;
use std::io::{self, Write};

/// Does nothing unless the runner has found that the solver installs no logger of its own.
pub fn install() {
    if env::var("AOC_LOGGER").as_deref() != Ok("on") {
        return;
    }
    let logger = Logger::new(&env::var("RUST_LOG").unwrap_or_default());
    let most = logger.rules.iter().map(|&(_, level)| level).max();
    if log::set_logger(Box::leak(Box::new(logger))).is_ok() {
        log::set_max_level(most.unwrap_or(LevelFilter::Off));
    }
}

struct Logger {
    /// The start of a module's path, and its level. The longest that fits applies.
    rules: Vec<(String, LevelFilter)>,
    has_colour: bool,
}

impl Logger {
    /// `filter` is as for `env_logger`, such as `info,my_crate::day7=trace`.
    fn new(filter: &str) -> Self {
        let rule = |text: &str| match text.split_once('=') {
            Some((module, level)) => Some((module.to_owned(), level.trim().parse().ok()?)),
            None => Some(match text.parse() {
                Ok(level) => (String::new(), level),
                Err(_) => (text.to_owned(), LevelFilter::Trace),
            }),
        };
        let texts = filter.split('/').take(1).flat_map(|list| list.split(',')).map(str::trim);
        let mut rules = vec![(String::new(), LevelFilter::Warn)];
        rules.extend(texts.filter(|text| !text.is_empty()).filter_map(rule));
        let has_colour = env::var_os("NO_COLOR").unwrap_or_default().is_empty();
        Self { rules, has_colour: has_colour && crate::os::errors_can_have_colour() }
    }
}

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata) -> bool {
        let fitting = self.rules.iter().filter(|(module, _)| metadata.target().starts_with(module));
        let rule = fitting.max_by_key(|(module, _)| module.len());
        metadata.level() <= rule.map_or(LevelFilter::Off, |&(_, level)| level)
    }

    fn log(&self, record: &Record) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let level = match self.has_colour {
            true => format!("\x1b[{}m{:5}\x1b[0m", colour(record.level()), record.level()),
            false => format!("{:5}", record.level()),
        };
        // One write, so that the records of several threads do not mingle.
        let line = format!("[{level} {}] {}\n", record.target(), record.args());
        let _ = io::stderr().write_all(line.as_bytes());
    }

    fn flush(&self) {}
}

fn colour(level: Level) -> u8 {
    match level {
        Level::Error => 31,
        Level::Warn => 33,
        Level::Info => 32,
        Level::Debug => 34,
        Level::Trace => 36,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn most_shown(filter: &str, module: &str) -> Option<Level> {
        let logger = Logger::new(filter);
        let metadata = |level| Metadata::builder().level(level).target(module).build();
        Level::iter().filter(|&level| logger.enabled(&metadata(level))).max()
    }

    #[test]
    fn the_longest_rule_applies_and_warnings_are_the_default() {
        for (filter, expected) in [
            ("", Some(Level::Warn)),
            ("DEBUG", Some(Level::Debug)),
            ("off", None),
            ("aoc", Some(Level::Trace)),
            ("aoc::day7=info, aoc=error,trace", Some(Level::Info)),
            ("aoc::day8=trace", Some(Level::Warn)),
            ("aoc=loud,=,", Some(Level::Warn)),
            ("info/a,b", Some(Level::Info)),
        ] {
            assert_eq!(most_shown(filter, "aoc::day7"), expected, "{filter}");
        }
    }
}
