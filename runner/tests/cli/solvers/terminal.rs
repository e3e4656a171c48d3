//! Solvers on a terminal.

use super::variants;
use crate::support::{Output, Project, day, eventually, is_alive};
use rustix::process::{Pid, Signal, kill_process};
use std::io::Write;
use std::process::Stdio;

#[test]
fn output_keeps_its_order_and_the_solver_sees_a_terminal() {
    let body = r#"for n in 0..2000 { print!("{n} "); println!("out"); eprintln!("{n} err"); }
        use std::io::IsTerminal;
        print!("\x1b[31mred");
        format!("sees {}", std::io::stdout().is_terminal() && std::io::stderr().is_terminal())"#;
    let project = variants(&[("A", "String", body)]);
    let on_terminal = |line| Output::from(project.on_terminal(line).output().unwrap()).exits(0);
    let in_order: String = (0..2000).map(|n| format!("{n} out\r\n{n} err\r\n")).collect();
    on_terminal("").prints(&format!("{in_order}\x1b[31mred\x1b[0m")).prints("sees true");
    on_terminal("--json").prints("sees false");
    project.aoc("").answers(&["sees false"]).prints("1998 out\n1999 out\n").says("1999 err\n");
}

#[test]
fn each_solver_can_read_the_keyboard_and_ctrl_c_still_ends_the_whole_run() {
    let ask = |question: &str| {
        format!(
            r#"let mut line = String::new(); std::io::stdin().read_line(&mut line).unwrap();
            println!("{question} got {{}}", line.trim().to_uppercase());
            std::io::stdin().read_line(&mut line).unwrap(); 1"#
        )
    };
    let never = "println!(\"the third ran\"); 1";
    let project = variants(&[("A", "u8", &ask("A")), ("B", "u8", &ask("B")), ("C", "u8", never)]);
    let mut command = project.on_terminal("");
    command.stdin(Stdio::piped());
    let mut terminal = project.start_command(command);
    let mut keyboard = terminal.child.stdin.take().unwrap();
    keyboard.write_all(b"north\n\nsouth\n").unwrap();
    terminal.wait_for("B got SOUTH");
    keyboard.write_all(b"\x03").unwrap();
    eventually("Ctrl-C ends the run", || terminal.child.try_wait().unwrap().is_some());
    assert_eq!(terminal.child.wait().unwrap().code(), Some(130));
    let printed = terminal.printed();
    assert!(printed.contains("A got NORTH") && !printed.contains("third ran"), "{printed}");
}

#[test]
fn an_endless_solver_shows_a_timer_and_ends_with_the_runner() {
    let endless = "{ std::fs::write(\"pid\", std::process::id().to_string()).unwrap(); while input != \"\" { std::thread::park() } 0 }";
    let project = Project::with_lib(&day(1, endless));
    let solver_pid = || {
        eventually("the solver starts", || {
            std::fs::read(project.path("pid")).is_ok_and(|pid| !pid.is_empty())
        });
        let pid = project.read("pid");
        std::fs::remove_file(project.path("pid")).unwrap();
        assert!(is_alive(&pid));
        pid
    };
    for signal in [Signal::TERM, Signal::KILL] {
        let runner = project.start("");
        let pid = solver_pid();
        kill_process(Pid::from_child(&runner.child), signal).unwrap();
        eventually("the solver ends", || !is_alive(&pid));
    }

    let mut command = project.on_terminal("");
    command.stdin(std::process::Stdio::piped());
    let mut terminal = project.start_command(command);
    let pid = solver_pid();
    terminal.wait_for("Day 1 - Part 1: running for");
    std::io::Write::write_all(terminal.child.stdin.as_mut().unwrap(), b"\x03").unwrap();
    eventually("Ctrl-C ends the solver", || !is_alive(&pid));
}
