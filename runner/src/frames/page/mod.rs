//! The viewer: one page that needs no other file. What the solver printed is only in its JSON.

use super::Recording;
use super::legend::{Legend, Tone};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Serialize;

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// The colours are chosen by frames of about so many cells in all.
const SAMPLE_CELLS: usize = 300_000;

/// For characters that the sample lacks.
const SPARE_TONES: usize = 64;

/// `viewer.js` describes these fields.
#[derive(Serialize)]
struct Run<'a> {
    title: &'a str,
    count: usize,
    stride: usize,
    frames: Vec<(usize, usize, usize, &'a str)>,
    packs: Vec<usize>,
    symbols: Vec<&'a str>,
    tones: Vec<(u32, Tone)>,
    spare: Vec<Tone>,
    drawings: Vec<Drawing<'a>>,
    missed: Option<usize>,
}

#[derive(Serialize)]
struct Drawing<'a> {
    caption: &'a str,
    width: usize,
    rows: &'a [String],
    equal: &'a [usize],
    nearest: usize,
}

pub fn render(title: &str, recordings: &[Recording]) -> String {
    let runs: Vec<_> = recordings.iter().map(run).collect();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                style { (PreEscaped(include_str!("viewer.css"))) }
            }
            body {
                (controls(title))
                script #runs type="application/json" { (PreEscaped(json(&runs))) }
                @for recording in recordings {
                    script .packs type="text/plain" {
                        @for pack in &recording.reel.packs {
                            (PreEscaped(STANDARD.encode(&pack.bytes))) "\n"
                        }
                    }
                }
                script type="module" { (PreEscaped(include_str!("viewer.js"))) }
            }
        }
    };
    page.into_string()
}

/// Without `<`, nothing in it can end its element.
fn json(value: &impl Serialize) -> String {
    // Plain structures cannot fail to serialise.
    serde_json::to_string(value).unwrap_or_default().replace('<', "\\u003c")
}

fn run(recording: &Recording) -> Run<'_> {
    let Recording { title, reel, symbols, drawings, .. } = recording;
    let cells = reel.entries.iter().map(|entry| entry.width * entry.height).max().unwrap_or(1);
    let sample: Vec<_> = reel.spread((SAMPLE_CELLS / cells).min(200)).collect();
    let drawn = drawings.iter().map(|drawing| &drawing.frame);
    let mut legend = Legend::of(sample.iter().chain(drawn), symbols);
    Run {
        title,
        count: reel.count,
        stride: reel.stride,
        frames: (reel.entries.iter())
            .map(|entry| (entry.number, entry.width, entry.height, &*entry.caption))
            .collect(),
        packs: reel.packs.iter().map(|pack| pack.frames).collect(),
        symbols: symbols.list.iter().map(|symbol| &*symbol.text).collect(),
        tones: legend.tones.iter().map(|(&cell, &tone)| (cell.into(), tone)).collect(),
        spare: (0..SPARE_TONES).map(|_| legend.next_tone()).collect(),
        drawings: (drawings.iter())
            .map(|drawing| Drawing {
                caption: &drawing.frame.caption,
                width: drawing.frame.width,
                rows: &drawing.frame.rows,
                equal: &drawing.equal,
                nearest: drawing.nearest.0,
            })
            .collect(),
        missed: recording.first_missed(),
    }
}

fn controls(title: &str) -> Markup {
    let button = |id: &str, face: &str, label: &str| {
        html! { button id=(id) type="button" title=(label) aria-label=(label) { (face) } }
    };
    html! {
        header {
            h1 { (title) }
            select #run aria-label="Run" {}
            nav .group aria-label="View" {
                button #view-frame type="button" title="One frame (f)" { "Frame" }
                button #view-sheet type="button" title="Many frames at once (s)" { "Sheet" }
                button #view-text type="button" title="The frame as text (t)" { "Text" }
                button #view-drawing type="button" title="Beside the puzzle's drawing (d)" { "Puzzle" }
            }
        }
        p #thinned hidden {}
        section #drawings hidden { p #verdict {} div #chips {} }
        section #about {
            pre #caption {}
            p #facts { span #equals {} span #changed {} span #size {} }
        }
        main #stage tabindex="0" {
            div #extent { canvas #canvas role="img" aria-label="The frame's cells" {} }
            pre #text hidden {}
        }
        section #key { ul #legend aria-label="Legend" {} output #pointer {} }
        footer {
            input #scrub type="range" min="0" value="0" aria-label="Frame";
            div .group {
                (button("back", "‹", "The frame before (←, or ten with Shift)"))
                button #play type="button" title="Play or pause (Space)" { "Play" }
                (button("forward", "›", "The next frame (→, or ten with Shift)"))
            }
            output #position {}
            select #speed aria-label="Frames a second" {
                @for speed in [2, 10, 30, 60, 300] {
                    option value=(speed) selected[speed == 10] { (speed) " / s" }
                }
            }
            input #goto type="search" placeholder="Go to number or caption" title="Go to (g)"
                aria-label="Go to a frame by its number or caption";
            label #marking title="Mark the cells that changed since the frame before (c)" {
                input #marks type="checkbox" checked; " Changes"
            }
            label #sorting title="Frames with the fewest edges first, so that a picture leads" {
                input #sorted type="checkbox"; " Least noise first"
            }
            div .group {
                (button("smaller", "−", "Zoom out (-)"))
                (button("fit", "Fit", "Fit (0)"))
                (button("larger", "+", "Zoom in (+)"))
            }
        }
        noscript { "This page needs JavaScript." }
    }
}
