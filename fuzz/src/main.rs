//! One program for all targets, since each would link the whole engine. `FOEMAN_FUZZ` names the target.
//!
//! Built by `cargo fuzz`, it fuzzes. Built by `cargo`, it runs the target once on each file named.
#![cfg_attr(fuzzing, no_main)]

use foeman_fuzz::{TARGETS, Target};
use std::sync::LazyLock;

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("FOEMAN_FUZZ").unwrap_or_default();
    let names: Vec<_> = TARGETS.iter().map(|target| target.name).collect();
    let found = TARGETS.iter().find(|target| target.name == name);
    found.unwrap_or_else(|| panic!("set FOEMAN_FUZZ to one of: {}", names.join(" ")))
});

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(init: TARGET.sow(), |input: &[u8]| {
    (TARGET.read)(input);
});

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    for file in std::env::args_os().skip(1) {
        let is_accepted = (TARGET.read)(&std::fs::read(&file)?).is_some();
        println!(
            "{}: {}",
            file.display(),
            if is_accepted { "accepted" } else { "refused" }
        );
    }
    Ok(())
}
