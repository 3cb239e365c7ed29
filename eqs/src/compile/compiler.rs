use super::number::{Bound, Requirement};
use super::{Allowed, Constraint, Number, Pick};
use crate::def::Written;
use crate::registry::Factory;
use crate::{
    Context, ContextId, ContextRef, ContextSlot, FactId, Member, Need, NumberDef, ParameterId,
    ParameterSlot, Query, QueryRegistry,
};
use foeman_core::load::{Diagnostic, Diagnostics, Entries, Node, Registry, Span, Spanned};
use foeman_core::{Actor, Name, Vec3};
use foeman_space::Capability;
use serde::de::DeserializeOwned;
use std::mem;

/// What a generator, test or context uses to declare its inputs as a query is compiled.
///
/// Its methods report errors themselves and return a harmless stand-in, so a definition needs no
/// error handling and one load finds every fault.
pub struct Compiler<'a> {
    pub(super) query: Query,
    pub(super) registry: &'a QueryRegistry,
    pub(super) diagnostics: &'a mut Diagnostics,
    /// The name of the thing being compiled.
    pub(super) span: Span,
    /// Its word in the file.
    word: Name,
    /// Each context as it was written, so that the same words share a slot.
    written: Vec<(String, ContextId)>,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(
        name: &Spanned<Name>,
        parameters: &Entries<Option<f32>>,
        registry: &'a QueryRegistry,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let querier = ContextSlot {
            id: ContextId::SELF,
            name: Spanned::new("self".into(), name.span()),
            gather: None,
            is_used: false,
            may_be_unset: false,
        };
        let slot = |((name, default), index): (&(Spanned<Name>, _), _)| ParameterSlot {
            id: ParameterId(index),
            name: name.clone(),
            default: *default,
        };
        let query = Query {
            name: name.get().clone(),
            fingerprint: 0,
            contexts: vec![querier],
            parameters: parameters.iter().zip(0..).map(slot).collect(),
            constraints: Vec::new(),
            facts: Vec::new(),
            needs: Vec::new(),
            areas: Vec::new(),
            plans: Vec::new(),
            pick: Pick::Best,
        };
        let (span, word) = (name.span().clone(), name.get().clone());
        Self {
            query,
            registry,
            diagnostics,
            span,
            word,
            written: Vec::new(),
        }
    }

    /// Reports an error at the name of the generator, test or context.
    pub fn error(&mut self, message: impl Into<String>) {
        self.diagnostics.error(&self.span, message);
    }

    /// Declares a number and the values that it may take.
    pub fn number(&mut self, def: &NumberDef, allowed: Allowed) -> Number {
        let span = self.place(&def.span);
        match &def.written {
            Written::Constant(value) if allowed.admits(*value) => return (*value).into(),
            Written::Constant(value) => {
                let found = if def.span.text().is_empty() {
                    value.to_string()
                } else {
                    def.span.text().to_owned()
                };
                self.diagnostics.error(
                    &span,
                    format!("expected {}, found {found}", allowed.wanted()),
                );
            }
            Written::Parameter(name) => {
                if let Some(parameter) = self.query.parameter(name.as_str()) {
                    let requirement = Requirement::Allowed(allowed);
                    self.query.constraints.push(Constraint {
                        parameter,
                        requirement,
                        span,
                    });
                    return Number(Bound::Parameter(parameter));
                }
                let known = self.query.parameters.iter().map(|slot| slot.name.get());
                let mut error = Diagnostic::unknown(&span, "parameter", name.as_str(), known);
                if error.help().is_none() {
                    error = error.with_help(format!(
                        "write a number, or declare it: `parameters: {{ {name}: 1 }}`"
                    ));
                }
                self.diagnostics.push(error);
            }
        }
        f32::NAN.into()
    }

    /// Declares two numbers, of which the first may not exceed the second.
    pub fn ordered(&mut self, low: &NumberDef, high: &NumberDef, allowed: Allowed) -> [Number; 2] {
        let span = self.place(&low.span);
        let (low, high) = (self.number(low, allowed), self.number(high, allowed));
        let (parameter, requirement) = match (low.0, high.0) {
            (Bound::Parameter(parameter), _) => (parameter, Requirement::AtMost(high)),
            (_, Bound::Parameter(parameter)) => (parameter, Requirement::AtLeast(low)),
            (Bound::Constant(first), Bound::Constant(second)) => {
                if first > second {
                    self.diagnostics.error(
                        &span,
                        format!("the lower bound {first} is above the upper bound {second}"),
                    );
                }
                return [low, high];
            }
        };
        self.query.constraints.push(Constraint {
            parameter,
            requirement,
            span,
        });
        [low, high]
    }

    /// Declares a context. A name that is not registered becomes a slot for the caller to fill.
    pub fn context(&mut self, reference: &ContextRef) -> ContextId {
        let node = &reference.0;
        let written = format!("{node:?}");
        if let Some((_, id)) = self.written.iter().find(|(text, _)| *text == written) {
            return *id;
        }
        let id = self.new_context(node).unwrap_or(ContextId::SELF);
        self.query.contexts[id.index()].is_used = true;
        self.written.push((written, id));
        id
    }

    fn new_context(&mut self, node: &Node) -> Option<ContextId> {
        let span = self.place(node.span());
        if node.as_list().is_some() {
            let point = self
                .read::<[NumberDef; 3]>(node)?
                .map(|axis| self.number(&axis, Allowed::Offset));
            let fixed = Context::gathered(move |world, members| {
                members.push(Member::at(Vec3::from(point.map(|axis| world.number(axis)))));
                Some(())
            });
            return Some(self.add_slot(node.span().text(), &span, fixed));
        }
        let Some((word, parameters)) = node.as_variant().filter(|_| !node.is_null()) else {
            self.diagnostics.error(
                &span,
                format!(
                    "expected a context, such as `self`, found {}",
                    node.describe()
                ),
            );
            return None;
        };
        let (name, registry) = (word.as_str().unwrap_or_default(), self.registry);
        let context = match node.as_str() {
            Some("self") => return Some(ContextId::SELF),
            Some("item") => {
                self.diagnostics.error(
                    &span,
                    "`item` is the point being tested, and cannot be used here",
                );
                return None;
            }
            Some(_) if self.query.parameter(name).is_some() => {
                self.diagnostics.error(
                    &span,
                    format!("`{name}` is a number, but a context is needed here"),
                );
                return None;
            }
            Some(_) if registry.contexts.get(name).is_none() => Context::set_by_caller(),
            _ => self.build(&registry.contexts, word, &parameters)?,
        };
        Some(self.add_slot(name, &span, context))
    }

    /// Declares a context of the definition's own, such as the actors that a generator will list.
    pub fn own_context(&mut self, context: Context) -> ContextId {
        let (word, span) = (self.word.clone(), self.span.clone());
        self.add_slot(word.as_str(), &span, context)
    }

    fn add_slot(&mut self, name: &str, span: &Span, context: Context) -> ContextId {
        let id = ContextId(self.query.contexts.len() as u32);
        let name = Spanned::new(name.into(), span);
        self.query.contexts.push(ContextSlot {
            id,
            name,
            gather: context.0,
            is_used: true,
            may_be_unset: false,
        });
        id
    }

    /// Declares a number to be read from every actor of every context when a request is captured.
    /// [`Inputs::fact`](crate::Inputs::fact) gives it back, however much later the test runs.
    pub fn fact(&mut self, read: impl Fn(&Actor) -> Option<f32> + Send + Sync + 'static) -> FactId {
        self.query.facts.push(Box::new(read));
        FactId(self.query.facts.len() - 1)
    }

    /// Declares that the level must offer this.
    pub fn need(&mut self, capability: Capability) {
        if !self
            .query
            .needs
            .iter()
            .any(|need| need.capability == capability)
        {
            self.query.needs.push(Need {
                capability,
                span: self.span.clone(),
            });
        }
    }

    /// Declares that the level must have this area.
    pub fn need_area(&mut self, area: &Spanned<Name>) {
        self.need(Capability::Areas);
        self.query.areas.push(area.clone());
    }

    /// Where errors go, for bindings that read parameters themselves.
    #[doc(hidden)]
    pub fn diagnostics(&mut self) -> &mut Diagnostics {
        self.diagnostics
    }

    pub(crate) fn read<T: DeserializeOwned>(&mut self, node: &Node) -> Option<T> {
        node.read(self.diagnostics)
    }

    /// Compiles the entry of `registry` that `word` names.
    pub(super) fn build<T>(
        &mut self,
        registry: &Registry<Factory<T>>,
        word: &Node,
        parameters: &Node,
    ) -> Option<T> {
        let (name, span) = (word.as_str().unwrap_or_default(), self.place(word.span()));
        let factory = registry.lookup(name, &span, self.diagnostics)?;
        let outer = (
            mem::replace(&mut self.span, span),
            mem::replace(&mut self.word, name.into()),
        );
        let built = factory(parameters, self);
        (self.span, self.word) = outer;
        built
    }

    /// A default has no place in the file, so its owner takes the blame.
    fn place(&self, span: &Span) -> Span {
        span.source().map_or(&self.span, |_| span).clone()
    }
}
