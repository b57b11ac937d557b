#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| nhaudit_fuzz::settings(bytes));
