//! One program for every parser, so that the libraries are linked once. `TARGET` picks which.
#![no_main]

use std::sync::LazyLock;

use reedout_fuzz::{Check, TARGETS};

static CHECK: LazyLock<Check> = LazyLock::new(|| {
    let wanted = std::env::var("TARGET").unwrap_or_default();
    let names: Vec<&str> = TARGETS.iter().map(|(name, _)| *name).collect();
    TARGETS.iter().find(|(name, _)| *name == wanted).unwrap_or_else(|| panic!("set TARGET to one of {names:?}")).1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| CHECK(bytes));
