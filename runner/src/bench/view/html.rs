//! A benchmark's results as one page that needs no other file, and holds no answers.
//!
//! The charts are table cells whose marks are placed by percentages. So the style sheet colours
//! them for light and dark, and a screen reader gets the numbers.

use crate::bench::{Change, DayTimes, Ranked, Results, machine, view};
use crate::failure::join;
use crate::puzzle::Year;
use crate::term::units;
use maud::{DOCTYPE, Markup, PreEscaped, html};

pub fn report(years: &[Results]) -> String {
    let title = format!(
        "Advent of Code {} benchmarks",
        join(years.iter().map(|results| results.year), ", ")
    );
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                @if years.len() > 1 { (overview(years)) }
                @for results in years { (year(results)) }
                footer {
                    "Each time is the median over several short processes. "
                    "The spread is half the range of their middle half. "
                    "Each dot is one process, on a log scale. Cold is the first call in a process. "
                    "Allocations and the peak heap are those of one run, without the input. "
                    "A change is shown only where it stands clear of the noise."
                }
            }
        }
    };
    page.into_string()
}

/// Each year's total, as a link to it.
fn overview(years: &[Results]) -> Markup {
    html! {
        nav {
            @for results in years {
                a href={ "#year" (results.year) } { strong { (results.year) } " " (units::nanos(results.total_nanos())) }
            }
            span { strong { "All years" } " " (units::nanos(years.iter().map(Results::total_nanos).sum())) }
        }
    }
}

fn year(results: &Results) -> Markup {
    let setup = &results.setup;
    html! {
        h1 id={ "year" (results.year) } { "Advent of Code " (results.year) " benchmarks" }
        p .lead {
            strong { (units::nanos(results.total_nanos())) }
            " in all, " (view::DEFAULTS)
            @if let Some(fastest) = view::fastest_total(results) {
                br; strong { (fastest) } " in all, " (view::FASTEST)
            }
        }
        dl {
            dt { "Machine" } dd { (setup.cpu) " (" (machine::system()) ")" }
            dt { "Compiler" } dd { (setup.compiler) }
            dt { "Profile" } dd {
                (setup.profile)
                @if !setup.features.is_empty() { ", features " (setup.features) }
            }
            dt { "Compared with" } dd { (view::baseline(results)) }
        }
        @if results.by_day().count() > 1 { (chart_of_days(results)) }
        @for ranked in results.by_day() { (day(results.year, ranked)) }
    }
}

/// A logarithmic axis from one power of ten to another.
struct LogScale {
    low: i32,
    high: i32,
}

impl LogScale {
    fn around(times: impl Iterator<Item = f64> + Clone) -> Self {
        let powers = times.map(|time| time.max(0.1).log10().floor() as i32);
        Self { low: powers.clone().min().unwrap_or(0), high: powers.max().unwrap_or(0) + 1 }
    }

    fn place(&self, time: f64) -> String {
        percent((time.max(0.1).log10() - f64::from(self.low)) / f64::from(self.high - self.low))
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (self.low..=self.high).map(|power| 10_f64.powi(power))
    }

    /// At most so many labels, on an axis that is never too narrow for them.
    fn labels(&self, most: usize) -> Markup {
        const REM_PER_LABEL: f64 = 3.25;
        let step = self.ticks().count().div_ceil(most);
        let ticks = self.ticks().step_by(step);
        let width = REM_PER_LABEL * f64::from(self.high - self.low) / step as f64;
        let label = |tick| units::nanos(tick).replace(".00 ", " ").replace(".0 ", " ");
        html! {
            svg .axis style=(format!("min-width: {width:.2}rem")) {
                @for tick in ticks { text x=(self.place(tick)) y="70%" { (label(tick)) } }
            }
        }
    }

    /// One row of the chart, with `marks` over its grid.
    fn track(&self, marks: Markup) -> Markup {
        html! {
            svg aria-hidden="true" {
                @for x in self.ticks().map(|tick| self.place(tick)) {
                    line x1=(x) x2=(x) y1="0" y2="100%" {}
                }
                (marks)
            }
        }
    }
}

fn percent(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}

fn chart_of_days(results: &Results) -> Markup {
    let (days, total) = (results.days(), results.total_nanos());
    let scale = LogScale::around(days.iter().flat_map(|day| day.parts).flatten());
    html! {
        section {
            h2 { "The year by day " small { "on a log scale" } }
            table .year {
                thead { tr {
                    th { "Day" }
                    th .chart { (scale.labels(10)) }
                    th { span .key .one {} "Part 1" }
                    th { span .key .two {} "Part 2" }
                    th { "Share" }
                } }
                @for day in &days { (year_row(results.year, day, &scale, total)) }
            }
        }
    }
}

fn year_row(year: Year, day: &DayTimes, scale: &LogScale, year_total: f64) -> Markup {
    let (times, share) = (day.parts, day.total_nanos() / year_total);
    let bars = html! {
        @for (time, (class, y)) in times.iter().zip([("one", "14%"), ("two", "52%")]) {
            @if let Some(time) = time {
                rect class=(class) y=(y) height="34%" width=(scale.place(*time)) {}
            }
        }
    };
    html! {
        tr {
            th scope="row" {
                a href={ "#day" (day.day) "-" (year) } { (day.day) }
                @if day.is_example { small { " example" } }
            }
            td .chart { (scale.track(bars)) }
            td { (times[0].map(units::nanos).unwrap_or_default()) }
            td { @if day.is_joint { small { "with part 1" } } (times[1].map(units::nanos).unwrap_or_default()) }
            td { (format!("{:.1}%", 100.0 * share)) }
        }
    }
}

fn day(year: Year, ranked: &[Ranked]) -> Markup {
    let first = &ranked[0].run;
    let totals: Vec<_> =
        ranked.iter().flat_map(|ranked| ranked.measurement.total().processes).collect();
    let scale = LogScale::around(totals.iter().copied());
    html! {
        section id={ "day" (first.solver.day) "-" (year) } {
            h2 { "Day " (first.solver.day) " " small { @if first.is_example { "example " } (first.input) } }
            table {
                thead { tr {
                    th .name { "Variant" }
                    th .chart title="Each dot is one process; the bar is the median" { (scale.labels(4)) }
                    th { "Total" } th { "Spread" } th { "Rank" } th { "Cold" }
                    @if !first.is_of_program() {
                        th { span .key .generator {} "Generator" }
                        th .split {}
                        th .left { span .key .solver {} "Solver" }
                        th { "Allocations" } th { "Peak heap" }
                    }
                    th .change { "Change" }
                } }
                @for variants in Ranked::by_field(ranked) {
                    tbody { @for variant in variants { (row(variant, variants, &scale)) } }
                }
            }
        }
    }
}

fn row(ranked: &Ranked, variants: &[Ranked], scale: &LogScale) -> Markup {
    let Ranked { run, measurement, change, heap, .. } = ranked;
    let (total, generator) = (measurement.total_nanos(), measurement.generator.median());
    let processes = measurement.total().processes;
    let trend = match change {
        Some(Change::Real { ratio, .. }) => {
            if *ratio > 1.0 {
                "slower"
            } else {
                "faster"
            }
        }
        _ => "same",
    };
    html! {
        tr {
            th scope="row" .name { small { "Part " (view::part(ranked)) } " " (run.solver.variant()) }
            td .chart { (scale.track(html! {
                // Spread over the row's height, so that equal times do not hide each other.
                @for (index, time) in processes.iter().enumerate() {
                    @let height = 0.2 + 0.6 * (index as f64 + 0.5) / processes.len() as f64;
                    circle cx=(scale.place(*time)) cy=(percent(height)) r="2.5" {}
                }
                line .median x1=(scale.place(total)) x2=(scale.place(total)) y1="8%" y2="92%" {}
            })) }
            td {
                strong { (units::nanos(total)) }
                @if measurement.is_of_first_calls { br; small { "first call" } }
            }
            td { (view::spread(ranked)) }
            td { (view::rank(ranked, variants)) }
            td { (units::nanos(measurement.cold)) }
            @if !run.is_of_program() {
                td { (units::nanos(generator)) }
                td .split { svg aria-hidden="true" {
                    rect .solver y="30%" height="40%" width="100%" {}
                    rect .generator y="30%" height="40%" width=(percent(generator / total)) {}
                } }
                td .left { (units::nanos(measurement.runner.median())) }
                td { @if let Some(heap) = heap { (units::count(heap.allocations)) } }
                td { @if let Some(heap) = heap { (units::bytes(heap.peak_bytes)) } }
            }
            td class={ "change " (trend) } { (change.map_or("new".to_owned(), view::describe)) }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_label_has_room_however_many_decades_the_axis_spans() {
        // That of "100 ms" in the style sheet's font, and a gap.
        const LABEL_REM: f64 = 3.2;
        for (decades, most) in (1..=12).flat_map(|decades| [(decades, 4), (decades, 10)]) {
            let axis = LogScale { low: 0, high: decades }.labels(most).into_string();
            let numbers = |before: &str, after: &str| -> Vec<f64> {
                let number = |rest: &str| rest.split(after).next().unwrap().parse().unwrap();
                axis.split(before).skip(1).map(number).collect()
            };
            let (width, places) = (numbers("min-width: ", "rem")[0], numbers(" x=\"", "%"));
            assert!((2..=most).contains(&places.len()), "{axis}");
            assert!(places.windows(2).all(|x| (x[1] - x[0]) / 100.0 * width > LABEL_REM), "{axis}");
        }
    }
}
