//! Functions that expressions can call.

use super::node_type::{Factory, Schema};
use crate::expr::Callable;
use crate::{Category, Host, KeyType, NodeType, Tick, Type, Value};
use foeman_core::Name;
use serde_json::{Map, json};
use std::sync::Arc;

/// The arguments of a function: a tuple of up to four [`KeyType`]s.
pub trait Arguments: Sized + 'static {
    /// An array with a name for each.
    type Names: IntoIterator<Item = &'static str>;

    /// Their types.
    fn types() -> Vec<Type>;

    /// `None` if one is unset or does not fit.
    fn from_values(values: &[Value]) -> Option<Self>;
}

macro_rules! arguments {
    ($count:literal $(, $type:ident $index:tt)*) => {
        impl<$($type: KeyType),*> Arguments for ($($type,)*) {
            type Names = [&'static str; $count];

            fn types() -> Vec<Type> {
                vec![$($type::key_type()),*]
            }

            #[inline]
            fn from_values(_values: &[Value]) -> Option<Self> {
                Some(($($type::from_value(_values.get($index)?)?,)*))
            }
        }
    };
}

arguments!(0);
arguments!(1, A 0);
arguments!(2, A 0, B 1);
arguments!(3, A 0, B 1, C 2);
arguments!(4, A 0, B 1, C 2, D 3);

pub(crate) struct Function<H: Host> {
    pub parameters: Vec<(Name, Type)>,
    pub returns: Type,
    pub reads_world: bool,
    pub call: Callable<H>,
}

impl<H: Host> Function<H> {
    pub fn signature(&self, name: &str) -> String {
        let parameters = self
            .parameters
            .iter()
            .map(|(name, of)| format!("{name}: {of}"));
        format!(
            "{name}({}) -> {}",
            parameters.collect::<Vec<_>>().join(", "),
            self.returns
        )
    }

    pub fn into_node_type(self, description: &str) -> NodeType<H> {
        let parameters = self
            .parameters
            .iter()
            .map(|(name, of)| (name.to_string(), of.input_schema()));
        let properties: Map<_, _> = parameters.collect();
        let required: Vec<_> = properties.keys().collect();
        let schema = json!({
            "description": description, "type": "object", "required": required, "properties": properties,
        });
        NodeType::new(
            Category::Function,
            Schema::Given(schema),
            Factory::Function(self),
        )
    }
}

impl<H: Host> NodeType<H> {
    /// A function that reads the world, so that a `when` which calls it is polled.
    ///
    /// It is not called if an argument is unset, unless that one is an `Option`: its result is then
    /// unset. It can return an `Option` too.
    pub fn function<A: Arguments, R: KeyType>(
        description: &str,
        names: A::Names,
        call: impl Fn(&Tick<'_, '_, H>, A) -> R + Send + Sync + 'static,
    ) -> Self {
        Self::any_function(description, names, true, call)
    }

    /// Like [`function`](Self::function), for one whose result depends on its arguments alone.
    pub fn pure_function<A: Arguments, R: KeyType>(
        description: &str,
        names: A::Names,
        call: impl Fn(A) -> R + Send + Sync + 'static,
    ) -> Self {
        Self::any_function(description, names, false, move |_, arguments| {
            call(arguments)
        })
    }

    fn any_function<A: Arguments, R: KeyType>(
        description: &str,
        names: A::Names,
        reads_world: bool,
        call: impl Fn(&Tick<'_, '_, H>, A) -> R + Send + Sync + 'static,
    ) -> Self {
        let call: Callable<H> = Arc::new(move |cx, values| {
            match A::from_values(values).map(|arguments| call(cx, arguments).into_value()) {
                Some(Value::Float(number)) if !number.is_finite() => Value::Unset,
                result => result.unwrap_or_default(),
            }
        });
        let parameters = names.into_iter().map(Name::new).zip(A::types()).collect();
        Function {
            parameters,
            returns: R::key_type(),
            reads_world,
            call,
        }
        .into_node_type(description)
    }
}
