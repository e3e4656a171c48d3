//! `--frames`. What counts as a frame is tested beside the code, and the page in a browser.

use crate::support::Project;

/// Each solver moves a ball along the input's length, and part 1 draws that.
const BALL: &str = r##"
fn draw(at: usize) -> String { format!("step {at}\n{}o{}\n.....\n#####", ".".repeat(at), ".".repeat(4 - at)) }
#[aoc(day1, part1)]
fn drawn(input: &str) -> usize { (0..input.len()).inspect(|&at| println!("{}", draw(at))).count() }
#[aoc(day1, part1, Errors)]
fn errors(input: &str) -> usize { eprintln!("{}", draw(0)); assert!(input != "ab"); input.len() }
#[aoc(day1, part2)]
fn plain(_: &str) -> String { println!("no grid"); std::env::var("CLICOLOR_FORCE").unwrap_or_default() }
"##;

fn frames(project: &Project, line: &str, code: i32) -> Vec<u64> {
    let records = project.aoc(&format!("{line} --json")).exits(code).records();
    records.iter().map(|record| record["frames"].as_u64().unwrap()).collect()
}

#[test]
fn a_day_s_frames_become_a_page_or_a_gif() {
    let mut project = Project::with_lib(BALL);
    project.set("BROWSER", "no-such-browser");
    project.git("init");
    assert_eq!(frames(&project, "--frames=out/all.html", 0), [3, 1, 0]);
    assert!(project.read("out/all.html").contains(r#""title":"part 1, Errors","count":1"#));
    assert!(!project.git("status --short --untracked-files").contains("all.html"));

    // A solver that fails is the one to look at.
    project.write("two.txt", "ab");
    assert_eq!(frames(&project, "-i two.txt --name Errors --frames=ball.GIF", 1), [1]);
    assert!(std::fs::read(project.path("ball.GIF")).unwrap().starts_with(b"GIF89a"));

    let silent = project.aoc("-p 2 --frames=none.html").exits(0);
    silent.prints("no grid\nDay 1 - Part 2 : 1\n").says("note: no frame was printed");
    assert!(!project.path("none.html").exists());

    // The example itself is a drawing too, which the solver does not print.
    let grid = "#...#\n#...#\n#####\n";
    project.write("input/2022/examples/day1-grid.txt", grid);
    project.write("input/2022/day1.md", format!("First:\n\n```\n{grid}```\n"));
    project
        .aoc("-e=grid --name Errors --frames=grid.html")
        .says("1 frame")
        .never_says("no frame equals");
    project.aoc("example remove grid").exits(0);

    project.write("input/2022/examples/day1.txt", "abcd");
    project.write("input/2022/day1.md", "Then:\n\n```\n...oo\n.....\n#####\n```\n");
    let opened = project.aoc("-e --name default -p 1 --frames").exits(0).never_says("#####");
    let opened = opened.says("frames/day1.html, from 4 frames").says("could not open a browser");
    opened.says("no frame equals the puzzle's drawing 1; frame 4 differs from it in 1 cell");

    project.aoc("-d 1-2 --frames").exits(2).says("--frames shows one day");
}
