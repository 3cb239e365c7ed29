//! From a document to a [`Query`].

mod compiler;
mod number;
mod plan;
mod step;

pub use compiler::Compiler;
pub(crate) use number::Constraint;
pub use number::{Allowed, Number};
pub(crate) use plan::{Pick, Plan};
pub(crate) use step::{Response, Score, Step};

use crate::def::{IfUnset, OptionDef, QueryDef};
use crate::{Query, QueryRegistry, Request};
use foeman_core::load::{Diagnostic, Diagnostics, Document};
use foeman_core::stable_hash;

const MAX_FALLBACKS: usize = 16;

pub(crate) fn query(
    document: &Document,
    registry: &QueryRegistry,
    diagnostics: &mut Diagnostics,
) -> Option<Query> {
    let (mark, name) = (diagnostics.error_mark(), document.name());
    let def: QueryDef = document.body().read_partly(diagnostics)?;
    if def.fallbacks.len() > MAX_FALLBACKS {
        diagnostics.error(
            name.span(),
            format!("a query may have at most {MAX_FALLBACKS} fallbacks"),
        );
        return None;
    }
    let mut compiler = Compiler::new(name, &def.parameters, registry, diagnostics);
    compiler.query.fingerprint =
        stable_hash(format!("{name} {}", document.body().to_json()).as_bytes());
    let first = OptionDef {
        generate: def.generate,
        project: def.project.clone(),
        tests: def.tests,
    };
    for mut option in std::iter::once(first).chain(def.fallbacks) {
        option.project = option.project.or_else(|| def.project.clone());
        let plan = Plan::compile(option, &mut compiler);
        compiler.query.plans.push(plan);
    }
    compiler.query.pick = Pick::compile(&def.pick, &mut compiler);
    let mut query = compiler.query;
    for (name, settings) in def.contexts.iter() {
        let own = query.contexts.iter_mut().skip(1);
        match own
            .filter(|slot| slot.gather.is_none())
            .find(|slot| slot.name == *name)
        {
            Some(slot) => slot.may_be_unset = settings.if_unset == IfUnset::Skip,
            None => {
                let own = query
                    .contexts
                    .iter()
                    .skip(1)
                    .filter(|slot| slot.gather.is_none());
                let known = own.map(|slot| slot.name.as_str());
                diagnostics.push(Diagnostic::unknown(
                    name.span(),
                    "context",
                    name.as_str(),
                    known,
                ));
            }
        }
    }

    let defaults = Request::new(&query);
    for constraint in &query.constraints {
        constraint.check_defaults(&query, &defaults, diagnostics);
    }
    if diagnostics.error_mark() == mark {
        query
            .plans
            .iter()
            .for_each(|plan| plan.check_size(&defaults, diagnostics));
    }
    (diagnostics.error_mark() == mark).then_some(query)
}
