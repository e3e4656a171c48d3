//! What 10,000 frames add to a run.

use crate::trial::{Result, Trial, median};
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

const ROUNDS: usize = 5;

/// 500 dots drift over a field of 101 by 103, so that nearly every row changes in every frame.
const DRIFT: &str = r#"pub fn part1(input: &str) -> usize {
    let steps = input.trim().parse().unwrap();
    for step in 0..steps {
        let mut rows = vec![[b'.'; 101]; 103];
        for dot in 0..500_usize {
            let (across, down) = (dot * dot * 7 + dot * step, dot * 31 + (dot * dot + 3) * step);
            rows[down % 103][across % 101] = b'#';
        }
        let rows: Vec<_> = rows.iter().map(|row| String::from_utf8_lossy(row)).collect();
        println!("Step {step}\n{}", rows.join("\n"));
    }
    steps
}"#;

pub fn frames(sleigh: &Path) -> Result<()> {
    let trial = Trial::empty("frames", sleigh)?;
    trial.write("Cargo.toml", "[package]\nname = \"aoc-2022\"\nedition = \"2021\"\n")?;
    trial.write("src/lib.rs", "pub mod day1;")?;
    trial.write("src/day1.rs", DRIFT)?;
    trial.write("input/2022/day1.txt", "10000")?;
    run(&trial, "aoc -d 1")?;
    let (mut plain, mut recorded, mut peak) = (Vec::new(), Vec::new(), 0);
    for _ in 0..ROUNDS {
        plain.push(run(&trial, "aoc -d 1")?.0);
        let (seconds, kilobytes) = run(&trial, "aoc -d 1 --frames=page.html")?;
        recorded.push(seconds);
        peak = peak.max(kilobytes);
    }
    let page = trial.path("page.html");
    println!("The run: {:.2} s, and with frames {:.2} s", median(plain), median(recorded));
    println!("Peak memory, on Linux: {} MB", peak / 1000);
    println!("{}: {:.1} MB\n", page.display(), page.metadata()?.len() as f64 / 1e6);
    Ok(())
}

/// The seconds, and the runner's peak memory in kB. The output is thrown away.
fn run(trial: &Trial, arguments: &str) -> Result<(f64, u64)> {
    let (start, mut peak) = (Instant::now(), 0);
    let mut child =
        trial.command(arguments)?.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    while child.try_wait()?.is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id()));
        let kilobytes = status.ok().and_then(|status| {
            status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
        });
        peak = peak.max(kilobytes.unwrap_or(0));
        std::thread::sleep(Duration::from_millis(5));
    }
    match child.wait()?.success() {
        true => Ok((start.elapsed().as_secs_f64(), peak)),
        false => Err(format!("cargo {arguments} failed").into()),
    }
}
