//! Pins each mistake's message and place. `TRYBUILD=overwrite` records them anew.

#[test]
#[ignore = "the compiler's wording changes with its version; .ci/macros runs this"]
fn mistakes_are_explained_at_the_user_s_token() {
    trybuild::TestCases::new().compile_fail("tests/errors/cases/*.rs");
}
