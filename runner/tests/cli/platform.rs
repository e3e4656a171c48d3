//! What differs between systems. CI also runs these tests as Windows programs, under Wine.

use crate::support::{Project, TOKEN, shown};

#[test]
fn the_token_and_the_cache_are_those_of_the_made_up_user() {
    let project = Project::empty();
    let stored = project.credentials();
    let place = shown(project.root.parent().unwrap()) + stored.trim_start_matches("..");
    project.aoc("credentials").exits(4).says("no session token");
    project.aoc(&format!("credentials {TOKEN}")).exits(0).prints(&place);
    assert!(project.read(&stored).contains(TOKEN));
    assert_eq!(project.files(&project.cache("locks")).len(), 1);
}
