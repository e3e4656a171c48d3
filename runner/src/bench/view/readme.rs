//! The times as a Markdown table for each year. They hold no answers, as they are meant to be published.

use crate::bench::steps::Row;
use crate::bench::{BestOfDay, Pick, Results, Setup, view};
use crate::failure::join;
use crate::puzzle::{Day, Year};
use crate::term::units;
use std::collections::{BTreeMap, BTreeSet};

const EXAMPLE: &str = " (example)";
const MEASURED_ON: &str = "Measured on ";

/// The `old` tables, with the `rows` in the place of those of the same days. Where they are
/// `of_one_year`, a table with no heading is that year's.
pub fn tables(old: &str, of_one_year: bool, rows: &[Row], results: &Results) -> String {
    let mut sections = sections(old, Some(results.year).filter(|_| of_one_year));
    let section = sections.entry(Some(results.year)).or_default();
    *section = table(section, rows, results);
    let with_heading = |(year, text): (Option<Year>, String)| match year {
        Some(Year(year)) => format!(
            "### {year}

{}
",
            text.trim()
        ),
        None => format!(
            "{}
",
            text.trim()
        ),
    };
    join(
        sections.into_iter().filter(|(_, text)| text.contains('|')).map(with_heading),
        "
",
    )
}

/// The text under each year's heading. What stands above the first is of `first_year`.
fn sections(text: &str, first_year: Option<Year>) -> BTreeMap<Option<Year>, String> {
    let (mut sections, mut year) = (BTreeMap::<_, String>::new(), first_year);
    for line in text.lines() {
        match line.strip_prefix("### ").and_then(|heading| heading.trim().parse().ok()) {
            Some(next) => year = Some(next),
            None => sections.entry(year).or_default().extend([
                line, "
",
            ]),
        }
    }
    sections
}

/// A row as it stands in the README.
#[derive(Debug, PartialEq)]
struct Line {
    text: String,
    is_example: bool,
    total_nanos: f64,
}

fn read_row(text: &str) -> Option<(Day, Line)> {
    let mut cells = text.trim().strip_prefix('|')?.strip_suffix('|')?.split('|').map(str::trim);
    let (first, last) = (cells.next()?, cells.next_back()?);
    let day = first.trim_end_matches(EXAMPLE).parse().ok()?;
    let total_nanos = units::read_nanos(last).unwrap_or_default();
    Some((day, Line { text: text.to_owned(), is_example: first.ends_with(EXAMPLE), total_nanos }))
}

fn table(old: &str, rows: &[Row], results: &Results) -> String {
    let mut lines = BTreeMap::from_iter(old.lines().filter_map(read_row));
    let mut measured = 0;
    for new in rows {
        let BestOfDay { day, is_example, .. } = new.best;
        // The time of an example is no news about the real input.
        if !is_example || lines.get(&day).is_none_or(|old| old.is_example) {
            lines.insert(
                day,
                Line { text: row(new), is_example, total_nanos: new.best.total_nanos() },
            );
            measured += 1;
        }
    }
    let has_kept_rows = lines.len() > measured;
    let is_all_results = !has_kept_rows && measured == results.by_day().count();
    let other_total = view::fastest_total(results).filter(|_| is_all_results).map(|_| {
        format!(
            "The total is {} {}.
",
            units::nanos(results.total_nanos()),
            view::DEFAULTS
        )
    });

    let Setup { cpu, compiler, profile, .. } = &results.setup;
    let setup = as_text(&format!("{MEASURED_ON}{cpu}, with {compiler} and the profile {profile}."));
    let older_setups = old.lines().filter(|line| has_kept_rows && line.starts_with(MEASURED_ON));
    let setups: BTreeSet<_> = older_setups.chain([setup.as_str()]).collect();
    format!(
        "| Day | Puzzle | Generator | Part 1 | Part 2 | Total |
\
         |---:|---|---:|---:|---:|---:|
\
         {}
\
         | **Total** | | | | | **{}** |

\
         Medians of each part's fastest variant. A generator that both parts share counts once.
\
         {}{}
",
        join(
            lines.values().map(|line| &line.text),
            "
"
        ),
        units::nanos(lines.values().map(|line| line.total_nanos).sum()),
        other_total.unwrap_or_default(),
        join(
            setups, "
"
        ),
    )
}

fn row(Row { best, title, sources }: &Row) -> String {
    let source = sources.iter().flatten().next();
    let title = as_text(title.as_deref().unwrap_or(&format!("Day {}", best.day)));
    let [one, two] = [0, 1].map(|index| match best.parts[index] {
        Some(pick) => {
            linked(&part(pick), sources[index].as_ref().filter(|&file| Some(file) != source))
        }
        None if best.parts[0].is_some_and(|best| best.ranked.run.solver.both) => {
            "with part 1".into()
        }
        None => String::new(),
    });
    format!(
        "| {}{} | {} | {} | {one} | {two} | {} |",
        best.day,
        if best.is_example { EXAMPLE } else { "" },
        linked(&title, source),
        if best.is_program { String::new() } else { units::nanos(best.generators) },
        units::nanos(best.total_nanos()),
    )
}

fn part(Pick { ranked, has_rivals }: Pick) -> String {
    let (solver, time) = (&ranked.run.solver, units::nanos(ranked.measurement.runner.median()));
    let has_name = has_rivals || solver.name.is_some();
    if has_name { format!("{time} ({})", as_text(solver.variant())) } else { time }
}

fn linked(markdown: &str, path: Option<&String>) -> String {
    let Some(path) = path else { return markdown.to_owned() };
    let encode = |name: &str| String::from_iter(form_urlencoded::byte_serialize(name.as_bytes()));
    // A form writes a space as a plus, which a path does not.
    format!("[{markdown}]({})", join(path.split('/').map(encode), "/").replace('+', "%20"))
}

fn as_text(text: &str) -> String {
    let escape =
        |c: char| if "\\`*_[]<>|&~$".contains(c) { format!("\\{c}") } else { c.to_string() };
    crate::text::one_line(text).chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_read_back_by_year_also_after_a_formatter() {
        let text = "| 1 | a | 2 ns |\r\n### 2023\r\n| Day | x |\n|  12 (example) | a \\| b |   1.50 ms |\n";
        let rows = |year| Vec::from_iter(sections(text, None)[&year].lines().filter_map(read_row));
        let [(day, line)] = &rows(Some(Year(2023)))[..] else { panic!("not one row") };
        assert_eq!((day.number(), line.is_example, line.total_nanos), (12, true, 1.5e6));
        assert_eq!(rows(None)[0].1.total_nanos, 2.0);
    }

    #[test]
    fn names_and_paths_stay_what_they_are() {
        assert_eq!(as_text("a|b <i>*c*\n"), "a\\|b \\<i\\>\\*c\\*");
        assert_eq!(
            linked("a", Some(&"my src/c++|(1).rs".into())),
            "[a](my%20src/c%2B%2B%7C%281%29.rs)"
        );
    }
}
