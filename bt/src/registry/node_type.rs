//! One thing that can be registered.

use super::function::Function;
use crate::expr::Callable;
use crate::node::{
    Behaviour, CompositeNode, DecoratorNode, Parameters, Schedule, ServiceNode, TaskNode,
};
use crate::{
    Compiler, Composite, CompositeDef, Condition, ConditionDef, DecoratorDef, Host, ServiceDef,
    Status, TaskDef, Tick,
};
use foeman_core::load::{Description, Node};
use foeman_core::{Name, Seconds};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use std::sync::Arc;

/// What sort of thing a name stands for.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Category {
    /// A node with several children.
    Composite,
    /// A node that wraps another.
    Decorator,
    /// A leaf that does something.
    Task,
    /// A question with a yes or a no.
    Condition,
    /// Work that goes on beside a branch.
    Service,
    /// Something that expressions can call.
    Function,
    /// A use of another tree, or a slot for one.
    #[serde(skip_deserializing)]
    #[schemars(skip)]
    Subtree,
}

type Built<H> = Option<Box<dyn Behaviour<H>>>;
type CompileNode<H> = dyn Fn(&Node, &mut Compiler<'_, H>) -> Built<H> + Send + Sync;
type CompileCondition<H> = dyn Fn(&Node, &mut Compiler<'_, H>) -> Option<Callable<H>> + Send + Sync;
type CompileService<H> = dyn Fn(&Node, Schedule, &mut Compiler<'_, H>) -> Built<H> + Send + Sync;

pub(crate) enum Factory<H: Host> {
    Node(Box<CompileNode<H>>),
    Condition {
        compile: Box<CompileCondition<H>>,
        reads_world: bool,
    },
    Service {
        compile: Box<CompileService<H>>,
        interval: Option<Seconds>,
    },
    Function(Function<H>),
}

pub(crate) struct Registered<H: Host> {
    pub category: Category,
    pub factory: Factory<H>,
    pub shorthand: Option<Name>,
    pub order: u16,
    /// Set if it is known only from a `nodes` document.
    pub declared: Option<Arc<super::declared::DeclaredDef>>,
    pub(super) stand_in: Option<super::stand_ins::StandIn>,
}

pub(crate) type Entry<H> = Arc<Registered<H>>;

impl<H: Host> Registered<H> {
    pub fn is_condition(&self) -> bool {
        self.category == Category::Condition
    }

    /// Whether `name: true` applies it and `name: false` leaves it out.
    pub fn is_switch(&self) -> bool {
        self.category == Category::Decorator && self.shorthand.is_none()
    }

    /// The parameters as the map that the parameter struct reads.
    pub fn long_form(&self, written: &Node) -> Node {
        let span = written.span();
        match &self.shorthand {
            Some(field) if field.as_str() == WHOLE => written.clone(),
            _ if written.as_map().is_some() => written.clone(),
            _ if written.as_plain() == Some("") => Node::map(span, Vec::new()),
            Some(field) => Node::map(
                span,
                vec![(Node::plain(span, field.as_str()), written.clone())],
            ),
            None if written.is_null() || self.is_switch() && written.as_bool() == Some(true) => {
                Node::map(span, Vec::new())
            }
            None => written.clone(),
        }
    }
}

/// As a shorthand: the parameter type reads the value as it is, map or not.
pub(crate) const WHOLE: &str = "";

pub(super) enum Schema {
    OfType(fn(&str) -> Description),
    Given(Json),
}

/// A task, condition, service, decorator, composite or function, ready for
/// [`NodeRegistry::add`](crate::NodeRegistry::add).
pub struct NodeType<H: Host> {
    pub(super) schema: Schema,
    pub(super) registered: Registered<H>,
}

#[derive(Deserialize)]
struct NoParameters {}

fn read<D: Parameters, H: Host>(parameters: &Node, compiler: &mut Compiler<'_, H>) -> Option<D> {
    parameters.read_partly(compiler.diagnostics())
}

fn boxed_composite<H: Host, C: Composite<H>>(composite: C) -> (Box<dyn Behaviour<H>>, bool, bool) {
    (
        Box::new(CompositeNode(composite)),
        C::CONCURRENT,
        C::PRIORITISED,
    )
}

pub(super) fn callable<H: Host>(condition: impl Condition<H>) -> Callable<H> {
    Arc::new(move |cx, _| condition.holds(cx).into())
}

impl<H: Host> NodeType<H> {
    pub(super) fn new(category: Category, schema: Schema, factory: Factory<H>) -> Self {
        let registered = Registered {
            category,
            factory,
            shorthand: None,
            order: 500,
            declared: None,
            stand_in: None,
        };
        Self { schema, registered }
    }

    fn of<D: Parameters>(category: Category, shorthand: Option<&str>, factory: Factory<H>) -> Self {
        let mut node = Self::new(
            category,
            Schema::OfType(|name| Description::of::<D>(name)),
            factory,
        );
        node.registered.shorthand = shorthand.map(Name::new);
        node
    }

    fn plain(category: Category, description: &str, factory: Factory<H>) -> Self {
        let schema = json!({
            "description": description, "type": "object", "properties": {}, "additionalProperties": false,
        });
        Self::new(category, Schema::Given(schema), factory)
    }

    pub(super) fn named(self, name: &str) -> (Description, Entry<H>) {
        let description = match self.schema {
            Schema::OfType(describe) => describe(name),
            Schema::Given(schema) => Description::from_schema(name, schema),
        };
        (description, Arc::new(self.registered))
    }

    /// A task with the parameters `D`.
    pub fn task<D: TaskDef<H>>() -> Self {
        let factory = Factory::Node(Box::new(|parameters, compiler| {
            Some(Box::new(TaskNode(
                read::<D, H>(parameters, compiler)?.compile(compiler)?,
            )))
        }));
        Self::of::<D>(Category::Task, D::SHORTHAND, factory)
    }

    /// A condition with the parameters `D`.
    pub fn condition<D: ConditionDef<H>>() -> Self {
        let compile: Box<CompileCondition<H>> = Box::new(|parameters, compiler| {
            read::<D, H>(parameters, compiler)?
                .compile(compiler)
                .map(callable)
        });
        let factory = Factory::Condition {
            compile,
            reads_world: D::READS_WORLD,
        };
        Self::of::<D>(Category::Condition, D::SHORTHAND, factory)
    }

    /// A service with the parameters `D`.
    pub fn service<D: ServiceDef<H>>() -> Self {
        let compile: Box<CompileService<H>> = Box::new(|parameters, schedule, compiler| {
            let service = read::<D, H>(parameters, compiler)?.compile(compiler)?;
            Some(Box::new(ServiceNode { service, schedule }))
        });
        let factory = Factory::Service {
            compile,
            interval: D::INTERVAL.map(Seconds::from),
        };
        Self::of::<D>(Category::Service, D::SHORTHAND, factory)
    }

    /// A decorator with the parameters `D`.
    pub fn decorator<D: DecoratorDef<H>>() -> Self {
        let factory = Factory::Node(Box::new(|parameters, compiler| {
            Some(Box::new(DecoratorNode(
                read::<D, H>(parameters, compiler)?.compile(compiler)?,
            )))
        }));
        let mut node = Self::of::<D>(Category::Decorator, D::SHORTHAND, factory);
        node.registered.order = D::ORDER;
        node
    }

    /// A composite with the parameters `D`.
    pub fn composite<D: CompositeDef<H>>() -> Self {
        let factory = Factory::Node(Box::new(|parameters, compiler| {
            let built = read::<D, H>(parameters, compiler)?
                .compile(compiler)
                .map(boxed_composite);
            let (composite, concurrent, prioritised) = built?;
            (compiler.record.concurrent, compiler.record.prioritised) = (concurrent, prioritised);
            Some(composite)
        }));
        Self::of::<D>(Category::Composite, D::SHORTHAND, factory)
    }

    /// A task with no parameters. `run` is called on entry, and again each time that it is resumed.
    pub fn task_fn(
        description: &str,
        run: impl Fn(&mut Tick<'_, '_, H>) -> Status + Send + Sync + 'static,
    ) -> Self {
        let run = Arc::new(run);
        let factory = Factory::Node(Box::new(move |parameters, compiler| {
            let (run, NoParameters {}) = (run.clone(), compiler.read(parameters)?);
            Some(Box::new(TaskNode(move |cx: &mut Tick<'_, '_, H>| run(cx))))
        }));
        Self::plain(Category::Task, description, factory)
    }

    /// A condition with no parameters, which `when` polls.
    pub fn condition_fn(
        description: &str,
        holds: impl Fn(&Tick<'_, '_, H>) -> bool + Send + Sync + 'static,
    ) -> Self {
        let call = callable(holds);
        let compile: Box<CompileCondition<H>> = Box::new(move |parameters, compiler| {
            compiler
                .read(parameters)
                .map(|NoParameters {}| call.clone())
        });
        Self::plain(
            Category::Condition,
            description,
            Factory::Condition {
                compile,
                reads_world: true,
            },
        )
    }

    /// A service with no parameters, which runs twice a second unless its author says otherwise.
    pub fn service_fn(
        description: &str,
        run: impl Fn(&mut Tick<'_, '_, H>) + Send + Sync + 'static,
    ) -> Self {
        let run = Arc::new(run);
        let compile: Box<CompileService<H>> = Box::new(move |parameters, schedule, compiler| {
            let (run, NoParameters {}) = (run.clone(), compiler.read(parameters)?);
            Some(Box::new(ServiceNode {
                service: move |cx: &mut Tick<'_, '_, H>| run(cx),
                schedule,
            }))
        });
        let factory = Factory::Service {
            compile,
            interval: Some(Seconds::new(0.5)),
        };
        Self::plain(Category::Service, description, factory)
    }
}
