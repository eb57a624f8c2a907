//! One file in `ui/` for each mistake that the macros refuse, with the message that it gets.
//!
//! There is no passing case here, so trybuild runs `cargo check`, which is what has to fail. After
//! changing a message, run with `TRYBUILD=overwrite` and read the difference.

#[test]
fn mistakes_fail_cargo_check() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
