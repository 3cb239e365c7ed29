//! Standard tasks, and the services that share their code.

mod condition;
mod events;
mod keys;
mod log;
mod take;
mod wait;
mod wait_until;

use crate::{Host, NodeRegistry, NodeType, Status};

pub(super) fn register<H: Host>(registry: &mut NodeRegistry<H>) {
    let mut add = |name, node| registry.add_standard(name, node);
    add(
        "succeed",
        NodeType::task_fn("Succeeds at once.", |_| Status::Success),
    );
    add(
        "fail",
        NodeType::task_fn("Fails at once.", |_| Status::Failure),
    );
    add(
        "idle",
        NodeType::task_fn("Does nothing until it is aborted.", |_| Status::Waiting),
    );
    add("condition", NodeType::task::<condition::CheckDef>());
    add("wait", NodeType::task::<wait::WaitDef>());
    add("wait_until", NodeType::task::<wait_until::WaitUntilDef>());
    add("set", NodeType::task::<keys::SetDef>());
    add("set", NodeType::service::<keys::SetDef>());
    add("clear", NodeType::task::<keys::ClearDef>());
    add("take", NodeType::task::<take::TakeDef>());
    add("hold_key", NodeType::decorator::<take::HoldKeyDef>());
    add("log", NodeType::task::<log::LogDef>());
    add("log", NodeType::service::<log::LogDef>());
    add("send_event", NodeType::task::<events::SendDef>());
    add("wait_for_event", NodeType::task::<events::AwaitDef>());
}
