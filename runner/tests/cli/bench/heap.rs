//! Allocations and the peak of the heap.

use crate::support::Project;

#[test]
fn the_counts_are_exact_and_leave_out_the_host_and_the_input() {
    let project = Project::with_lib(
        "use std::hint::black_box;
         fn block(bytes: usize) -> Vec<u8> { black_box(Vec::with_capacity(bytes)) }

         // Long enough for the host's own thread to wake.
         #[aoc(day1, part1)] fn nothing(input: &str) -> usize {
             std::thread::sleep(std::time::Duration::from_millis(300));
             input.len()
         }
         #[aoc(day1, part2)] fn grown(_: &str) -> usize {
             let mut zeros = black_box(vec![0_u8; 100]);
             zeros.reserve_exact(900);
             black_box(&mut zeros).shrink_to_fit();
             black_box(zeros).len()
         }
         #[aoc_generator(day2)] fn kept(_: &str) -> Vec<u8> { block(5000); block(2000) }
         #[aoc(day2, part1)] fn below_the_generator(_: &Vec<u8>) -> usize { block(10).len() }
         #[aoc(day2, part2)] fn on_top(_: &Vec<u8>) -> usize { (0..1200).map(|_| block(4000).len()).sum() }

         #[aoc_generator(day3)] fn inline(_: &str) -> [u64; 64] { [1; 64] }
         #[aoc(day3, part1)] fn boxed_by_the_macros(n: &[u64; 64]) -> u64 { n[0] }
         #[aoc(day3, part2)] fn on_a_thread(_: &[u64; 64]) -> usize {
             std::thread::spawn(|| block(1_000_000).len()).join().unwrap()
         }",
    );
    let output = project.aoc("bench --all --json").exits(0);
    let counts =
        |field| Vec::from_iter(output.records().iter().map(|it| it[field].as_u64().unwrap()));
    assert_eq!(counts("allocations")[..5], [0, 2, 3, 1202, 0]);
    assert_eq!(counts("peak_bytes")[..5], [0, 1000, 5000, 6000, 0]);
    assert!(counts("peak_bytes")[5] > 1_000_000);

    let output = project.aoc("bench --all -p 2 -o").exits(0).prints("Peak heap");
    for shown in [&output.stdout, &super::report(&output)] {
        assert!(shown.contains("1,202") && shown.contains("6.00 kB"), "{shown}");
    }
}

#[test]
fn a_project_with_its_own_allocator_is_timed_without_counts() {
    let solver = "#[aoc(day1, part1)] fn one(input: &str) -> String { input.to_uppercase() }";
    let own = "#[global_allocator] static OWN: std::alloc::System = std::alloc::System;";
    let project = Project::with_lib(&format!("{own} {solver}"));
    let output = project.aoc("bench --json").exits(0).says("its own global allocator");
    let record = &output.records()[0];
    assert!(record["total_ns"].is_f64() && record["allocations"].is_null(), "{record}");

    let output = project.lib(solver).aoc("bench --json").exits(0).never_says("allocator");
    assert_eq!(output.records()[0]["allocations"], 1);
}
