//! `bench --flame`

use crate::support::Project;

const SPINNERS: &str = "
    #[inline(always)] fn spin(steps: u64) -> u64 {
        (0..steps).fold(1, |n: u64, step| std::hint::black_box(n.wrapping_mul(31) ^ step))
    }
    #[inline(always)] fn read_the_map() -> u64 { spin(100_000) }
    #[inline(never)] fn descend(depth: u32) -> u64 {
        if depth == 0 { spin(100_000) } else { std::hint::black_box(descend(depth - 1)) / 2 }
    }
    #[aoc_generator(day1)] fn parse(_: &str) -> u64 { read_the_map() }
    #[aoc(day1, part1)] fn search(_: &u64) -> u64 { descend(std::hint::black_box(50)) }

    // This is so quick that most of its samples fall in the host.
    #[aoc_generator(day1, part2, Idle)] fn one(_: &str) -> Box<u8> { Box::new(1) }
    #[aoc(day1, part2, Idle)] fn idle(n: &u8) -> u8 { *n }";

#[test]
fn the_graph_has_the_user_s_functions_and_none_of_the_host_s() {
    let project = Project::with_lib(SPINNERS).optimised();
    assert_graph(&project, "bench --flame");
    // Another profile compiles the dependencies again, and these macros have none.
    let project = project.on_own_macros();
    project.append("Cargo.toml", "[profile.release]\nstrip = true\npanic = \"abort\"\n");
    assert_graph(&project, "bench --flame -p 1");
}

fn assert_graph(project: &Project, line: &str) {
    let output = project.aoc(line);
    if !cfg!(target_os = "linux") {
        output.exits(2).says("samply");
        return;
    }
    let output = output.exits(0).prints("Total");
    let path = output.stdout.lines().find_map(|line| line.strip_prefix("Flame graph: "));
    let svg = std::fs::read_to_string(path.unwrap()).unwrap();
    for name in ["generator", "solver", "solutions::parse", "solutions::read_the_map"] {
        assert!(svg.contains(&format!("<title>{name}, ")), "{name} is not in {svg}");
    }
    assert_eq!(svg.matches("<title>solutions::descend, ").count(), 1, "{svg}");
    for unwanted in ["host", "Counting", "Runner", "Factory", "lang_start", "<script"] {
        assert!(!svg.contains(unwanted), "{unwanted} is in {svg}");
    }
}

/// `wild` has tables that send the unwinder astray at every instant, as a panic's do at a few.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn a_stack_that_cannot_be_walked_costs_only_its_sample() {
    let project = Project::with_lib(
        r#"#[aoc(day1, part1)] fn catches(_: &str) -> usize {
            let fail = || std::panic::resume_unwind(Box::new(()));
            (0..1000).filter(|_| std::panic::catch_unwind(fail).is_err()).count()
        }
        std::arch::global_asm!(
            ".globl wild", "wild:", ".cfi_startproc", "xor eax, eax", ".cfi_def_cfa rax, 16",
            "mov ecx, 100000", "2: dec ecx", "jnz 2b", "ret", ".cfi_endproc",
        );
        extern "C" { fn wild(); }
        #[aoc(day1, part2)] fn strays(_: &str) -> u32 {
            unsafe { wild() };
            (0..100_000).fold(0, |n, step| std::hint::black_box(n ^ step))
        }"#,
    )
    .on_own_macros()
    .optimised();
    let output = project.aoc("bench --flame").exits(0).never_says("no flame graph");
    let path = output.stdout.lines().find_map(|line| line.strip_prefix("Flame graph: "));
    let svg = std::fs::read_to_string(path.unwrap()).unwrap();
    for name in ["catches", "strays"] {
        assert!(svg.contains(&format!("<title>solutions::{name}, ")), "{name} is not in {svg}");
    }
}
