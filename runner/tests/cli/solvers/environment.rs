//! What a solver finds when it starts: its variables, a logger, and a CPU that is known.

use super::variants;
use crate::support::package;

#[test]
fn only_an_example_sets_parameters_and_no_secret_reaches_a_solver() {
    let body = r#"let seen = |(name, value): (String, String)| {
            ["AOC_EX", "AOC_PARAM", "AOC_KEY", "KEPT"].iter().any(|it| name.starts_with(it)).then(|| format!("{name}={value}"))
        };
        std::env::vars().filter_map(seen).collect::<std::collections::BTreeSet<_>>().into_iter().collect::<Vec<_>>().join(" ")"#;
    let mut project = variants(&[("A", "String", body)]);
    project.set("AOC_EXAMPLE", "yes").set("AOC_PARAM_SIZE", "9").set("AOC_KEY", "secret");
    let configured =
        "[env]\nKEPT = \"1\"\nAOC_PARAM_STEPS = \"3\"\nAOC_KEY = { value = \"k\", force = true }\n";
    project.write(".cargo/config.toml", configured).aoc("").answers(&["KEPT=1"]);
    project.write("input/2022/examples/day1.txt", "x");
    project.write("input/2022/examples/day1.toml", "[params]\nsize = 2\n");
    project.aoc("-e").answers(&["AOC_EXAMPLE=1 AOC_PARAM_SIZE=2 KEPT=1"]);
}

#[test]
fn log_records_show_unless_the_solver_has_a_logger_of_its_own() {
    let plain = ("Plain", "u8", "log::warn!(\"careful\"); log::debug!(\"detail\"); 1");
    let mut project = variants(&[plain]);
    project.append("Cargo.toml", "log = \"0.4\"\n");
    project.set("RUST_LOG", "").aoc("").says("[WARN  solutions] careful\n").never_says("detail");
    project.set("RUST_LOG", "solutions=debug").aoc("").says("[DEBUG solutions] detail");
    project.set("AOC_LOGGER", "off").aoc("").exits(0).never_says("careful");

    let tools = "pub struct Own;
        impl log::Log for Own {
            fn enabled(&self, _: &log::Metadata) -> bool { true }
            fn log(&self, record: &log::Record) { eprintln!(\"own: {}\", record.args()) }
            fn flush(&self) {}
        }
        pub fn start() { log::set_logger(&Own).unwrap(); log::set_max_level(log::LevelFilter::Info) }";
    let own = crate::support::day(1, "{ tools::start(); log::info!(\"indirect\"); 1 }");
    project
        .append("Cargo.toml", "tools = { path = \"tools\" }\n")
        .write("tools/Cargo.toml", package("tools", "[dependencies]\nlog = \"0.4\"\n"))
        .write("tools/src/lib.rs", tools);
    let before = project.read("src/lib.rs");
    project.write("src/lib.rs", format!("{own}{before}"));
    project.set("AOC_LOGGER", "").aoc("").answers(&["1", "1"]).says("own: indirect\n");

    // A logger's crate is enough, as it may set one in ways that we do not see.
    project.write("src/lib.rs", before).write("tools/src/lib.rs", "");
    project
        .append("Cargo.toml", "env_logger = { path = \"logger\" }\n")
        .write("logger/Cargo.toml", package("env_logger", ""))
        .write("logger/src/lib.rs", "");
    project.aoc("").answers(&["1"]).never_says("careful");
    project.set("AOC_LOGGER", "on").aoc("--name plain").says("careful");
}

/// The trap flag has the CPU raise SIGTRAP after each instruction, so they can be counted. To read
/// what is known takes a handful, and to ask the CPU takes hundreds.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn the_cpu_is_not_asked_for_its_features_while_the_clock_runs() {
    let body = r#"{
        use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
        static STEPS: AtomicU32 = AtomicU32::new(0);
        extern "C" fn count(_: i32) { STEPS.fetch_add(1, SeqCst); }
        extern "C" { fn signal(number: i32, handler: extern "C" fn(i32)) -> usize; }
        unsafe {
            signal(5, count);
            std::arch::asm!("pushfq", "or qword ptr [rsp], 0x100", "popfq");
            std::hint::black_box(is_x86_feature_detected!("avx512f"));
            std::arch::asm!("pushfq", "and qword ptr [rsp], -0x101", "popfq");
        }
        STEPS.load(SeqCst)
    }"#;
    let output = crate::support::Project::with_days(&[body]).optimised().aoc("--json").exits(0);
    let steps: u32 = output.column("answer")[0].parse().unwrap();
    assert!((1..40).contains(&steps), "{steps}");
}
