//! Pins each mistake's message and place. `TRYBUILD=overwrite` records them anew.
//!
//! The compiler's wording changes with its version, so only `.ci/macros` runs this.

#[test]
fn mistakes_are_explained_at_the_user_s_token() {
    trybuild::TestCases::new().compile_fail("tests/errors/cases/*.rs");
}
