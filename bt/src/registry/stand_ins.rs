//! What runs in the place of a declared node.

use super::Factory;
use super::declared::DeclaredDef;
use super::function::Function;
use crate::node::{Behaviour, CompositeNode, DecoratorNode, ServiceNode, TaskNode};
use crate::standard::SEQUENCE;
use crate::{Category, Decorator, Host, NodeRegistry, Outcome, Status, Task, Tick, Type, Value};
use foeman_core::load::nearest;
use foeman_core::{Name, Seconds};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub(super) struct StandIn {
    outcome: Outcome,
    duration: Seconds,
}

/// The name is not that of a declared task or condition.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no `nodes` document declares a task or condition `{name}`{}", nearest.as_ref().map(|near| format!("; did you mean `{near}`?")).unwrap_or_default())]
pub struct StandInError {
    name: String,
    nearest: Option<Name>,
}

impl<H: Host> NodeRegistry<H> {
    /// Has a [declared](Self::declare) task end with `outcome` after `duration`, or a declared
    /// condition hold if `outcome` is success. It applies to the trees compiled afterwards.
    pub fn stand_in(
        &mut self,
        name: &str,
        outcome: Outcome,
        duration: Seconds,
    ) -> Result<(), StandInError> {
        let declared = self
            .nodes
            .iter()
            .filter_map(|(_, entry)| entry.declared.as_ref());
        let leaves: Vec<_> = declared
            .filter(|def| matches!(def.category, Category::Task | Category::Condition))
            .collect();
        let Some(def) = leaves.iter().find(|def| def.name.as_str() == name) else {
            let nearest = nearest(name, leaves.iter().map(|def| def.name.get())).cloned();
            return Err(StandInError {
                name: name.into(),
                nearest,
            });
        };
        self.add_standard(name, def.node_type(Some(StandIn { outcome, duration })));
        Ok(())
    }
}

struct StandInTask {
    name: Name,
    stand_in: Option<StandIn>,
}

impl<H: Host> Task<H> for StandInTask {
    type State = ();

    fn start(&self, (): &mut (), cx: &mut Tick<'_, '_, H>) -> Status {
        let Some(StandIn { outcome, duration }) = self.stand_in else {
            H::log(
                cx.host,
                &format_args!(
                    "`{}` is only declared and has no stand-in, so it fails",
                    self.name
                ),
            );
            return Status::Failure;
        };
        if duration.is_zero() {
            return outcome.into();
        }
        cx.wake_after(duration);
        Status::Waiting
    }

    fn resume(&self, (): &mut (), cx: &mut Tick<'_, '_, H>) -> Status {
        let over = self.stand_in.filter(|_| !cx.timer_is_pending());
        over.map_or(Status::Waiting, |stand_in| stand_in.outcome.into())
    }
}

struct PassThrough;

impl<H: Host> Decorator<H> for PassThrough {
    type State = ();
}

pub(super) fn factory<H: Host>(def: &Arc<DeclaredDef>, stand_in: Option<StandIn>) -> Factory<H> {
    let (def, reads_world) = (def.clone(), def.reads_world.unwrap_or(true));
    match def.category {
        Category::Function => {
            let parameters = def.parameters.iter();
            let parameters = parameters
                .map(|(name, of)| (name.get().clone(), of.key_type().unwrap_or(Type::Any)));
            let returns = def
                .returns
                .as_ref()
                .and_then(|of| Type::named(of.as_str()))
                .unwrap_or(Type::Any);
            let call = Arc::new(|_: &Tick<'_, '_, H>, _: &[Value]| Value::Unset);
            Factory::Function(Function {
                parameters: parameters.collect(),
                returns,
                reads_world,
                call,
            })
        }
        Category::Condition => Factory::Condition {
            compile: Box::new(move |parameters, compiler| {
                def.check(parameters, compiler)?;
                let holds = stand_in.is_some_and(|stand_in| stand_in.outcome == Outcome::Success);
                Some(Arc::new(move |_, _| holds.into()))
            }),
            reads_world,
        },
        Category::Service => Factory::Service {
            compile: Box::new(move |parameters, schedule, compiler| {
                def.check(parameters, compiler)?;
                Some(Box::new(ServiceNode {
                    service: |_: &mut Tick<'_, '_, H>| {},
                    schedule,
                }))
            }),
            interval: None,
        },
        category => Factory::Node(Box::new(move |parameters, compiler| {
            def.check(parameters, compiler)?;
            let node: Box<dyn Behaviour<H>> = match category {
                Category::Composite => Box::new(CompositeNode(SEQUENCE)),
                Category::Decorator => Box::new(DecoratorNode(PassThrough)),
                _ => Box::new(TaskNode(StandInTask {
                    name: def.name.get().clone(),
                    stand_in,
                })),
            };
            Some(node)
        })),
    }
}
