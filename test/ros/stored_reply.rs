//! The peer of the soak `round_trip`: a node whose `~/stored_route` only returns replies that it has stored.
//!
//! Its argument is a folder of serialized replies. A request's start names the file.

use futures::{FutureExt, StreamExt};
use r2r::{QosProfile, WrappedTypesupport, hover_nav::srv::PlanRoute};
use std::{collections::HashMap, error::Error, fs, time::Duration};

fn main() -> Result<(), Box<dyn Error>> {
    let mut replies = HashMap::new();
    for entry in fs::read_dir(std::env::args().nth(1).ok_or("give a folder")?)? {
        let entry = entry?;
        let reply = PlanRoute::Response::from_serialized_bytes(&fs::read(entry.path())?)?;
        replies.insert(entry.file_name().display().to_string(), reply);
    }
    let mut node = r2r::Node::create(r2r::Context::create()?, "hover_nav", "")?;
    let mut calls = node
        .create_service::<PlanRoute::Service>("~/stored_route", QosProfile::services_default())?;
    loop {
        node.spin_once(Duration::from_millis(200));
        while let Some(call) = calls.next().now_or_never().flatten() {
            let reply = replies[&call.message.start.name].clone();
            call.respond(reply)?;
        }
    }
}
