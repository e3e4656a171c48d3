//! A second machine, and CI.

mod seal;
mod secrets;
mod sync;

use crate::support::mock::{Mock, PRODUCT, SUM};
use crate::support::{Project, day, shown};

fn address_of(project: &Project) -> String {
    shlex::try_quote(&shown(&project.root)).unwrap().into_owned()
}

/// With another home folder, and line ends as on Windows.
fn clone_of(origin: &Project) -> Project {
    let clone = Project::empty();
    clone.git(&format!("clone -q -c core.autocrlf=true {} .", address_of(origin)));
    clone
}

fn commit(project: &Project) {
    project.git("add -A");
    project.git("commit -qm work");
}

fn key_of(project: &Project) -> String {
    project.read(".env").split_once("AOC_KEY=").unwrap().1.trim().to_owned()
}

/// The `cargo aoc` commands of the workflow that the docs offer.
fn workflow_steps() -> Vec<&'static str> {
    let page = include_str!("../../../../docs/other-machines.md");
    page.lines()
        .filter_map(|line| line.split_once("run: cargo aoc "))
        .map(|(_, step)| step.trim())
        .collect()
}

#[test]
fn from_a_public_repository_to_green_ci_and_a_second_laptop() {
    let mock = Mock::start();
    let laptop = Project::with_days(&[SUM]).without_inputs().logged_in(&mock);
    laptop.append("src/day1.rs", &day(1, PRODUCT).replace("part1", "part2"));
    laptop.write(".gitignore", "target/\ninput/\n.env\nCargo.lock\n");
    laptop.git("init -qb main");
    mock.state().stars.insert(1, 2);
    laptop.aoc("sync").exits(0);
    laptop.aoc("seal").exits(0).says("keep a copy");
    commit(&laptop);
    mock.take_requests();

    let mut ci = clone_of(&laptop);
    ci.set("AOC_BASE_URL", &mock.address);
    let [unseal, check] = workflow_steps()[..] else { panic!("not two steps") };
    ci.aoc(check).exits(1);
    ci.aoc(unseal).exits(4).says("no AOC_KEY");
    ci.set("AOC_KEY", key_of(&laptop)).aoc(unseal).exits(0).never_says("AGE-SECRET");
    ci.aoc(check).exits(0).prints("0 wrong, 0 unknown");
    // A bug that the example does not show, in a solver that also looks for the key.
    let bug = SUM.replace("lines()", "lines().take(2)")
        + " + std::env::var(\"AOC_KEY\").map_or(0, |_| 3)";
    ci.day(1, &bug).aoc(check).exits(1).says("got 30, but expected 33");
    mock.assert_untouched();

    let second = clone_of(&laptop).logged_in(&mock);
    second.write(".env", laptop.read(".env")).aoc("unseal").exits(0);
    second.aoc("seal").exits(0).prints("0 files sealed");
    assert_eq!(second.git("status --porcelain"), "");

    // Each solves a day of its own, and both have fetched day 4.
    for (machine, day) in [(&laptop, 2), (&second, 3)] {
        machine.aoc("input -d 4").exits(0);
        machine.aoc(&format!("submit -d {day} 33")).exits(0);
        machine.aoc("seal").exits(0).never_says("keep a copy");
        commit(machine);
    }
    second.git("pull -q --no-rebase --no-edit");
    laptop.git(&format!("pull -q --ff-only {} main", address_of(&second)));
    for machine in [&laptop, &second] {
        machine.aoc("unseal").exits(0).never_says("Kept");
        machine.aoc("status --offline").exits(0).prints("4 of 50 stars");
        machine.aoc("seal").exits(0);
        assert_eq!(machine.git("status --porcelain"), "");
    }
}
