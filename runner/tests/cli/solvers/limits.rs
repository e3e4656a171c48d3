//! Solvers that would take too long or too much, or leave something behind.

use super::variants;

#[test]
fn a_timeout_ends_one_solver_and_not_the_run() {
    let project = variants(&[("A", "u8", "loop { std::thread::park() }"), ("B", "u8", "7")]);
    let output = project.aoc("--json --timeout 3").exits(1).says("timed out after 3s");
    assert_eq!(output.column("status"), ["timeout", "ok"]);
}

#[test]
fn a_solver_that_needs_too_much_memory_is_ended_and_named() {
    // It would stop by itself, so that a fault of ours does not take the machine.
    let hoard = "let mut all = Vec::new(); for _ in 0..1500 { all.push(vec![1_u8; 1 << 20]); \
                 std::thread::sleep(std::time::Duration::from_micros(100)) } \
                 std::hint::black_box(all); println!(\"never stopped\"); 1";
    let project = variants(&[
        ("Endless", "u8", hoard),
        ("Modest", "u8", "std::hint::black_box(vec![1_u8; 20 << 20])[9]"),
        ("Spike", "u8", "std::hint::black_box(vec![1_u8; 130 << 20])[9]"),
        ("Vast", "u8", "std::hint::black_box(vec![1_u8; 1 << 60])[9]"),
    ]);
    let output = project.aoc("--json --memory-limit 128M").exits(1).never_says("never stopped");
    assert_eq!(output.column("status"), ["crash", "ok", "crash", "crash"]);
    let messages = output.column("message");
    assert_eq!(messages[0], "the solver ran out of memory: it needed more than 128 MiB");
    assert!(messages[3].contains("ran out of memory"), "{messages:?}");
    project.aoc("--name spike").answers(&["1"]);
    project.aoc("bench --name endless --memory-limit 64M").exits(1).says("ran out of memory");
}

#[cfg(target_os = "linux")]
#[test]
fn what_a_solver_starts_ends_with_it_and_keeps_no_run_open() {
    use crate::support::{eventually, is_alive};
    let chatter = |group: &str| {
        format!(
            r#"use std::os::unix::process::CommandExt;
            let mut shell = std::process::Command::new("sh");
            shell.args(["-c", "while echo more; do sleep 0.01; done"]){group}.spawn().unwrap().id()"#
        )
    };
    let project = variants(&[
        ("Chatty", "u32", &chatter("")),
        ("Runaway", "u32", &chatter(".process_group(0)")),
        (
            "Silent",
            "u32",
            "std::process::Command::new(\"sleep\").arg(\"600\").spawn().unwrap().id()",
        ),
    ]);
    for name in ["chatty", "runaway", "silent"] {
        let pid = &project.aoc(&format!("--json --name {name}")).exits(0).column("answer")[0];
        eventually("the solver's child ends", || !is_alive(pid));
    }
}
