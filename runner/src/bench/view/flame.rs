//! The flame graphs of a benchmark's solvers, one below the other in one SVG without scripts.

use crate::bench::flame::{Node, Origin};
use crate::bench::{Ranked, Results};
use crate::term::units;
use maud::{Markup, PreEscaped, html};

// In pixels.
const WIDTH: f64 = 1200.0;
const MARGIN: f64 = 12.0;
const ROW: f64 = 19.0;
const HEADING: f64 = 44.0;
const LETTER: f64 = 7.3;

/// A narrower box could be neither seen nor pointed at.
const NARROWEST: f64 = 1.0;

/// `None` if no solver was sampled.
pub fn graph(results: &Results) -> Option<String> {
    let sampled = results.ranked.iter().filter_map(|ranked| Some((ranked, ranked.flame.as_ref()?)));
    let mut bottom = HEADING;
    let panels = Vec::from_iter(sampled.map(|(ranked, root)| {
        let top = bottom;
        let scale = Scale { samples: root.samples, pixels: WIDTH - 2.0 * MARGIN };
        bottom += HEADING + ROW * scale.depth(root).max(1) as f64;
        panel(ranked, root, scale, top, bottom)
    }));
    let height = bottom + MARGIN;
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(height) {
            style { (PreEscaped(include_str!("flame.css"))) }
            rect .page width="100%" height="100%" {}
            text .title x=(MARGIN) y="26" { "Advent of Code " (results.year) ": where the time goes" }
            text .faint x=(MARGIN) y="44" {
                "A box stands on its caller, and is as wide as its share of the time. "
                "Your functions are orange. Point at a box for its full name."
            }
            @for panel in &panels { (panel) }
        }
    };
    (!panels.is_empty()).then(|| svg.into_string())
}

fn panel(ranked: &Ranked, root: &Node, scale: Scale, top: f64, bottom: f64) -> Markup {
    let solver = &ranked.run.solver;
    html! {
        text .solver x=(MARGIN) y=(top + HEADING - 10.0) {
            "Day " (solver.day) ", part " (super::part(ranked))
            @if let Some(name) = &solver.name { ", " (name) }
            tspan .faint dx="12" {
                (units::nanos(ranked.measurement.total_nanos())) ", " (root.samples) " samples"
            }
        }
        @if root.samples == 0 {
            text .faint x=(MARGIN) y=(bottom - 6.0) { "It used too little processor time to be sampled." }
        }
        (scale.callees(root, MARGIN, bottom - ROW))
    }
}

/// So many `samples` fill so many `pixels`.
#[derive(Clone, Copy)]
struct Scale {
    samples: usize,
    pixels: f64,
}

impl Scale {
    fn share(self, node: &Node) -> f64 {
        node.samples as f64 / self.samples as f64
    }

    fn visible(self, node: &Node) -> impl Iterator<Item = &Node> {
        node.callees.iter().filter(move |callee| self.share(callee) * self.pixels >= NARROWEST)
    }

    /// The rows that stand on `node`.
    fn depth(self, node: &Node) -> usize {
        self.visible(node).map(|callee| 1 + self.depth(callee)).max().unwrap_or(0)
    }

    /// The boxes of what `node` calls, side by side from `left`, and all that stands on them.
    fn callees(self, node: &Node, mut left: f64, y: f64) -> Markup {
        let drawn = self.visible(node).map(|callee| {
            let (x, width) = (left, self.share(callee) * self.pixels);
            left += width;
            let class = match callee.function.origin {
                Origin::User => "user",
                Origin::Heading => "stage",
                _ => "library",
            };
            html! {
                g class=(class) {
                    title { (callee.function.path) (format!(", {:.1}%", 100.0 * self.share(callee))) }
                    rect x=(format!("{x:.1}")) y=(y) width=(format!("{width:.1}")) height=(ROW) {}
                    text x=(format!("{:.1}", x + 4.0)) y=(y + 13.5) {
                        (fitted(&callee.function.label, ((width - 6.0) / LETTER) as usize))
                    }
                }
                (self.callees(callee, x, y - ROW))
            }
        });
        html! { @for boxes in drawn { (boxes) } }
    }
}

/// At most so many `letters` of `label`. Its path goes first, and then the end of its name.
fn fitted(label: &str, letters: usize) -> String {
    match label.split_once("::") {
        _ if label.chars().count() <= letters => label.to_owned(),
        Some((_, rest)) => fitted(rest, letters),
        None if letters < 4 => String::new(),
        None => label.chars().take(letters - 1).chain(['…']).collect(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_label_is_cut_to_its_box() {
        let fitted =
            [11, 10, 4, 3].map(|letters| crate::bench::view::flame::fitted("day7::größe", letters));
        assert_eq!(fitted, ["day7::größe", "größe", "grö…", ""]);
    }
}
