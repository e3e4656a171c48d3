//! The year's times as a Markdown table, for the user's README.

use crate::bench::steps::Row;
use crate::bench::{Pick, Results, Setup, view};
use crate::failure::join;
use crate::term::units;

/// Holds no answers, as it is meant to be published.
pub fn table(rows: &[Row], results: &Results) -> String {
    let Setup { cpu, compiler, profile, .. } = &results.setup;
    let defaults = units::nanos(results.total_nanos());
    let other_total = view::fastest_total(results)
        .map(|_| format!("The total is {defaults} {}.\n", view::DEFAULTS))
        .unwrap_or_default();
    format!(
        "| Day | Puzzle | Generator | Part 1 | Part 2 | Total |\n\
         |---:|---|---:|---:|---:|---:|\n\
         {}\n\
         | **Total** | | | | | **{}** |\n\n\
         Medians of each part's fastest variant. A generator that both parts share counts once.\n\
         {other_total}{}\n",
        join(rows.iter().map(row), "\n"),
        units::nanos(results.fastest_nanos),
        as_text(&format!("Measured on {cpu}, with {compiler} and the profile {profile}.")),
    )
}

fn row(Row { best, title, sources }: &Row) -> String {
    let source = sources.iter().flatten().next();
    let title = as_text(title.as_deref().unwrap_or(&format!("Day {}", best.day)));
    let [one, two] = [0, 1].map(|index| match best.parts[index] {
        Some(pick) => linked(&part(pick), sources[index].as_ref().filter(|&it| Some(it) != source)),
        None if best.parts[0].is_some_and(|it| it.ranked.run.solver.both) => "with part 1".into(),
        None => String::new(),
    });
    format!(
        "| {}{} | {} | {} | {one} | {two} | {} |",
        best.day,
        if best.is_example { " (example)" } else { "" },
        linked(&title, source),
        units::nanos(best.generators),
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
    fn names_and_paths_stay_what_they_are() {
        assert_eq!(as_text("a|b <i>*c*\n"), "a\\|b \\<i\\>\\*c\\*");
        assert_eq!(
            linked("a", Some(&"my src/c++|(1).rs".into())),
            "[a](my%20src/c%2B%2B%7C%281%29.rs)"
        );
    }
}
