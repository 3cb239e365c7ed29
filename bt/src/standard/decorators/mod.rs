//! Standard decorators. `if` and `when` are part of the executor.

mod chance;
mod cooldown;
mod delay;
mod hooks;
mod loops;
mod max_runs;
mod once;
mod results;
mod skip_unless;
mod succeed_if;
mod time_limit;

pub(crate) use cooldown::Cooldown;

use crate::{Host, NodeRegistry, NodeType};

pub(super) fn register<H: Host>(registry: &mut NodeRegistry<H>) {
    let mut add = |name, node| registry.add_standard(name, node);
    add("optional", NodeType::decorator::<results::OptionalDef>());
    add(
        "succeed_if",
        NodeType::decorator::<succeed_if::SucceedIfDef>(),
    );
    add(
        "skip_unless",
        NodeType::decorator::<skip_unless::SkipUnlessDef>(),
    );
    add("chance", NodeType::decorator::<chance::ChanceDef>());
    add("cooldown", NodeType::decorator::<cooldown::CooldownDef>());
    add("max_runs", NodeType::decorator::<max_runs::MaxRunsDef>());
    add("once", NodeType::decorator::<once::OnceDef>());
    add("on_end", NodeType::decorator::<hooks::OnEndDef>());
    add("on_start", NodeType::decorator::<hooks::OnStartDef>());
    add("on_success", NodeType::decorator::<hooks::OnSuccessDef>());
    add("on_failure", NodeType::decorator::<hooks::OnFailureDef>());
    add("on_abort", NodeType::decorator::<hooks::OnAbortDef>());
    add(
        "force_success",
        NodeType::decorator::<results::ForceSuccessDef>(),
    );
    add(
        "force_failure",
        NodeType::decorator::<results::ForceFailureDef>(),
    );
    add("delay", NodeType::decorator::<delay::DelayDef>());
    add(
        "time_limit",
        NodeType::decorator::<time_limit::TimeLimitDef>(),
    );
    add("repeat", NodeType::decorator::<loops::RepeatDef>());
    add("while", NodeType::decorator::<loops::WhileDef>());
    add("until", NodeType::decorator::<loops::UntilDef>());
    add("retry", NodeType::decorator::<loops::RetryDef>());
    add("invert", NodeType::decorator::<results::InvertDef>());
}
