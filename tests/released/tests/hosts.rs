//! The released example hosts, built against today's crates. Each asserts its own outcome.

use std::process::Command;

#[test]
fn the_released_hosts_run() {
    for host in [
        env!("CARGO_BIN_EXE_smallest_35c42c6"),
        env!("CARGO_BIN_EXE_ecs_35c42c6"),
        env!("CARGO_BIN_EXE_trees_alone_35c42c6"),
        env!("CARGO_BIN_EXE_queries_alone_35c42c6"),
    ] {
        let output = Command::new(host).output().unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{host}: {complaint}");
    }
}
