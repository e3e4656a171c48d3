//! Benchmarks. Their solvers sleep, or differ by far more than noise, so no test depends on speed.

mod flame;
mod heap;
mod macros;
mod readme;

use crate::support::mock::Mock;
use crate::support::{Output, Project};

const NAP: &str = "std::thread::sleep(std::time::Duration::from_millis(2))";

#[test]
fn variants_are_ranked_on_generator_plus_solver() {
    let project = Project::with_lib(&format!(
        "#[aoc_generator(day1, part1, Hidden)] fn slow(_: &str) -> u8 {{ {NAP}; 1 }}
         #[aoc(day1, part1, Hidden)] fn hidden(n: &u8) -> u8 {{ *n }}
         #[aoc(day1, part1, Plain)] fn plain(_: &str) -> u8 {{ println!(\"chatter\"); 1 }}
         #[aoc(day1, part1, Broken)] fn broken(_: &str) -> Option<u8> {{ None }}
         #[aoc(day2, part1)] fn later(_: &str) -> u8 {{ 2 }}"
    ));
    let output = project.aoc("-d 1 bench -g --json").exits(1).says("Broken : FAILED");
    assert_eq!(output.column("name"), ["Broken", "Plain", "Hidden"]);
    assert!(!output.stderr.contains("chatter"));
    let hidden = &output.records()[2];
    let [generator, solver, total] =
        ["generator_ns", "runner_ns", "total_ns"].map(|field| hidden[field].as_f64().unwrap());
    assert!(
        generator >= 2e6 && solver > 0.0 && (total - generator - solver).abs() < 1.0,
        "{hidden}"
    );
    project.aoc("bench -d 1").exits(1).prints("Spread").prints("fastest");
}

#[test]
fn the_bench_profile_is_used() {
    let project = Project::with_days(&["cfg!(debug_assertions)"]);
    project.append("Cargo.toml", "[profile.bench.package.solutions]\ndebug-assertions = true\n");
    assert_eq!(project.aoc("bench --json").exits(0).column("answer"), ["true"]);
    project.aoc("").answers(&["false"]);
}

#[test]
fn a_solver_is_ranked_only_on_calls_that_do_the_same_work() {
    let once = "{ static CALLS: std::sync::Mutex<u8> = std::sync::Mutex::new(0); let mut calls = CALLS.lock().unwrap(); *calls += 1; assert!(*calls == 1); 1 }";
    let changing =
        "(0..9999).collect::<std::collections::HashSet<u32>>().into_iter().next().unwrap()";
    let cached = "{ thread_local!(static SUM: usize = (0..999).map(|n| std::hint::black_box(n.to_string()).len()).sum()); SUM.with(|sum| *sum) }";
    let slow = "{ std::fs::File::create_new(\"called\").unwrap(); std::thread::sleep(std::time::Duration::from_secs(2)); 1 }";
    let output =
        Project::with_days(&[once, changing, cached, slow]).aoc("bench --all --json").exits(1);
    assert_eq!(output.column("status"), ["panic", "error", "ok", "ok"]);
    let output = output.says("again and again").says("the answer changes between runs");
    let output = output.says("Day 3 - Part 1 skips most of its work");
    assert!(output.records()[3]["total_ns"].as_f64().unwrap() >= 2e9);
}

#[test]
fn a_doubt_on_a_guessed_example_fails_nothing() {
    let mock = Mock::start();
    let project = Project::with_lib(
        "#[aoc(day1, part1)] fn other(_: &str) -> u8 { 33 }
         #[aoc(day1, part1, Lost)] fn lost(_: &str) -> Option<u8> { None }",
    );
    let project = project.logged_in(&mock);
    project.aoc("read -d 1").exits(0);
    let output = project.aoc("bench -e").exits(0).prints("Total").never_says("FAILED");
    assert_eq!(output.stderr.matches("DOUBT").count(), 2);
    assert!(!output.stdout.contains("Lost"));
}

#[test]
fn each_run_is_compared_with_the_last_or_with_a_baseline() {
    let project = Project::with_days(&["1"]);
    let change = |flags: &str| {
        project.aoc(&format!("bench --json {flags}")).exits(0).column("change").remove(0)
    };
    project.aoc("bench --baseline quick").exits(2).says("--save-baseline quick");
    assert_eq!(change("--save-baseline quick"), "-");
    project.day(1, &format!("{{ {NAP}; 1 }}"));
    assert_eq!(change(""), "slower");
    assert_eq!(change(""), "unchanged");
    assert_eq!(change("--baseline quick"), "slower");
    project.day(1, "1");
    assert_eq!(change(""), "faster");
    project.write("input/2022/day1.txt", "another input");
    assert_eq!(change("--baseline quick"), "-");
}

#[test]
fn the_report_is_one_file_in_which_names_stay_text() {
    let project = Project::with_days(&["\"the-answer\""]);
    let name = if cfg!(unix) { "<script>&.txt" } else { "&.txt" };
    project.write(name, "x");
    let output = project.aoc(&format!("bench -o -i '{name}'")).exits(0);
    let html = report(&output);
    assert!(
        html.contains("&amp;.txt")
            && html.contains("<circle")
            && html.contains("prefers-color-scheme: dark")
    );
    for unwanted in ["<script", "src=", "http", "the-answer"] {
        assert!(!html.contains(unwanted), "{unwanted}");
    }
}

#[test]
fn a_report_of_many_days_opens_with_the_year() {
    let project = Project::with_days(&["1", "2"]);
    let output = project.aoc("bench --all -o").exits(0);
    let html = report(&output);
    assert!(html.find("href=\"#day2-2022\"").unwrap() < html.find("id=\"day1-2022\"").unwrap());
    assert_eq!(html.matches("<rect class=\"one\"").count(), 2);
}

fn report(output: &Output) -> String {
    let path = output.stderr.lines().find_map(|line| line.trim().strip_prefix("Wrote "));
    std::fs::read_to_string(path.unwrap()).unwrap()
}

#[test]
fn a_kept_result_does_not_win_and_each_total_is_labelled_everywhere() {
    let project = Project::with_lib(
        "fn nap(ms: u64) -> u8 { std::thread::sleep(std::time::Duration::from_millis(ms)); 1 }
         static KEPT: std::sync::OnceLock<u8> = std::sync::OnceLock::new();
         #[aoc(day1, part1)] fn plain(_: &str) -> u8 { nap(60) }
         #[aoc(day1, part1, Kept)] fn kept(_: &str) -> u8 { *KEPT.get_or_init(|| nap(8)) }
         #[aoc(day1, part1, Quick)] fn quick(_: &str) -> u8 { std::hint::black_box([1; 999])[0] }",
    )
    .on_own_macros();
    let output =
        project.aoc("bench --all -o --readme").exits(0).says("Kept skips most of its work");
    assert_eq!(output.stderr.matches("skips most").count(), 1);
    let row = |name| output.stdout.lines().find(|line| line.contains(name)).unwrap();
    assert!(row("Quick").contains("fastest") && row("Kept").matches(" ms").count() == 3);

    let total = |label| row(label).strip_prefix("Total ").unwrap().split(" with").next().unwrap();
    let (defaults, fastest) = (total("default variant"), total("fastest variant"));
    assert_ne!(defaults, fastest);
    let (readme, html) = (project.read("README.md"), report(&output));
    assert!(
        readme.contains(" (Quick) |") && readme.contains(&format!("**{fastest}**")),
        "{readme}"
    );
    assert!(readme.contains(&format!("{defaults} with each part's default")), "{readme}");
    for (time, label) in [(defaults, "default"), (fastest, "fastest")] {
        assert!(html.contains(&format!("{time}</strong> in all, with each part's {label}")));
    }
}
