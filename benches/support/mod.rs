//! What the benchmarks that run the real program share.

use std::time::Duration;

pub const DRUDGE: &str = env!("CARGO_BIN_EXE_drudge");

pub fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.
}

/// The most memory that a running process has held, in MiB. Linux only.
pub fn peak_memory(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib: f64 = status
        .split_once("VmHWM:")?
        .1
        .split_whitespace()
        .next()?
        .parse()
        .ok()?;
    Some(kib / 1024.)
}
