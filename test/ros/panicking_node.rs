//! The node, but the thread that `HOVER_NAV_PANIC_IN` names panics at the first service call.

use std::{process::ExitCode, thread};

fn panic_if_named() {
    let named = std::env::var("HOVER_NAV_PANIC_IN").unwrap();
    assert_ne!(
        thread::current().name(),
        Some(named.as_str()),
        "the test asked for this"
    );
}

fn main() -> ExitCode {
    hover_nav::set_node_probe(panic_if_named);
    hover_nav::node_main()
}
