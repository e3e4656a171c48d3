//! What differs between systems. CI also runs these tests as Windows programs, under Wine.

use crate::support::mock::{Mock, SUM};
use crate::support::{Project, TOKEN, eventually, shown};
use std::env::consts::EXE_SUFFIX;
use std::io::Read;
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

#[test]
fn the_token_and_the_cache_are_those_of_the_made_up_user() {
    let project = Project::empty();
    let stored = project.credentials();
    let place = shown(project.root.parent().unwrap()) + stored.trim_start_matches("..");
    project.aoc("credentials").exits(4).says("no session token");
    project.aoc(&format!("credentials {TOKEN}")).exits(0).prints(&place);
    assert!(project.read(&stored).contains(TOKEN));
    assert!(!project.files(&project.cache("locks")).is_empty());
}

#[test]
fn from_init_past_a_broken_day_and_a_crash_to_a_star() {
    let mock = Mock::start();
    let mut project = Project::empty().logged_in(&mock);
    project.aoc("init advent -y 2022 --demo").exits(0);
    project.root.push("advent");
    project.aoc("-d 2 --example").answers(&["15", "12"]);

    project.aoc("new -d 1").exits(0).says("src/day1.rs").says("input/2022/day1.txt");
    let output = project.day(1, "input.len()").aoc("-d 1 --json").exits(0);
    assert_eq!(output.column("input"), ["input/2022/day1.txt"]);

    let demo = project.read("src/day2.rs");
    project.append("src/day2.rs", "fn unfinished() -> u8 { mistyped }\n");
    project.day(1, SUM).aoc("-d 1").answers(&["33"]);
    project.aoc("-d 2 --example").exits(3).says("day2.rs:").never_says(r"\\?\");
    project.write("src/day2.rs", demo);

    project.day(1, "unsafe { std::ptr::read_volatile(8 as *const u8) }");
    let output = project.aoc("-d 1 --json").exits(1);
    assert_eq!(output.column("status"), ["crash"]);
    output.prints(if cfg!(windows) { "access violation" } else { "SIGSEGV" });

    let output = project.day(1, SUM).aoc("bench -d 1 --json").exits(0);
    assert!(output.records()[0]["total_ns"].as_f64().unwrap() > 0.0);

    project.aoc("submit -d 1").exits(0).prints("33 is the right answer");
    assert_eq!(mock.take_posts(), ["level=1&answer=33"]);
}

/// These solvers are found by the linker, and each system has its own.
#[test]
fn our_own_macros_run_and_measure() {
    let project = Project::empty();
    project.aoc("init -y 2022 --demo --macros sleigh").exits(0);
    project.aoc("-d 2 --example").answers(&["15", "12"]);
    project.write("src/day2.rs", project.read("src/day2.rs").replace("me + 1 +", "me + 2 +"));
    let output = project.aoc("-d 2 --example --json").exits(1);
    assert_eq!(output.column("answer"), ["18", "15"]);

    project.write("input/2022/day2.txt", "A Y\n");
    let output = project.aoc("bench -d 2 -p 1 --json").exits(0);
    assert_eq!(output.column("answer"), ["9"]);
    assert_eq!(output.records()[0]["allocations"], 3);
}

/// Each process holds a connection to the test, which the system closes when the process ends.
#[test]
fn a_solver_and_its_child_end_with_a_save_and_with_the_runner() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let address = listener.local_addr().unwrap();
    let linger = format!(
        "let _held = std::net::TcpStream::connect(\"{address}\").unwrap();
         std::thread::sleep(std::time::Duration::from_secs(600));"
    );
    let solver = |edit: u8| {
        format!(
            "{{ std::process::Command::new(\"./child{EXE_SUFFIX}\").spawn().unwrap(); {linger} {edit} }}"
        )
    };
    let project = Project::with_days(&[&solver(1)]);
    project.write("child.rs", format!("fn main() {{ {linger} }}"));
    assert!(project.program("rustc").arg("child.rs").status().unwrap().success());
    let both_start = || {
        let mut held = Vec::new();
        eventually("the solver and its child start", || {
            held.extend(listener.accept().map(|(stream, _)| stream));
            held.len() == 2
        });
        held
    };

    let watcher = project.start("--watch");
    let first = both_start();
    project.day(1, &solver(2));
    let second = both_start();
    first.into_iter().for_each(assert_closes);
    watcher.wait_for("Changed src/day1.rs");
    drop(watcher);
    second.into_iter().for_each(assert_closes);
}

fn assert_closes(mut stream: TcpStream) {
    stream.set_nonblocking(false).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let end = stream.read(&mut [0]).map_err(|error| error.kind());
    assert!(
        matches!(end, Ok(0) | Err(std::io::ErrorKind::ConnectionReset)),
        "it lives on: {end:?}"
    );
}
