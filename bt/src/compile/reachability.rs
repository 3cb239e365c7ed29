//! Warnings about branches that can never run.

use super::draft::Draft;
use crate::expr::Expr;
use crate::tree::Kind;
use crate::{Category, Host, Value};
use foeman_core::load::{Diagnostic, Diagnostics};

/// How a node can finish. A node that is not known here can do either.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    succeeds: bool,
    fails: bool,
}

fn ends(succeeds: bool, fails: bool) -> Ends {
    Ends { succeeds, fails }
}

pub(super) fn check<H: Host>(draft: &Draft<H>, diagnostics: &mut Diagnostics) -> Ends {
    let children: Vec<_> = draft
        .children
        .iter()
        .map(|child| check(child, diagnostics))
        .collect();
    let child = children.first().copied().unwrap_or(ends(true, true));
    let finishes = child.succeeds || child.fails;
    if let Kind::Guard(guard) = &draft.kind {
        let condition = guard.condition.as_ref().map(|condition| &condition.expr);
        if let Some(Expr::Constant(Value::Bool(false))) = condition {
            diagnostics.warning(
                draft.outline.span(),
                "this branch can never run: its condition is `false`",
            );
        }
        return ends(child.succeeds, child.fails || condition.is_some());
    }
    if draft.outline.category() == Category::Service {
        return child;
    }
    match draft.outline.kind().as_str() {
        "succeed" | "set" | "clear" | "log" => ends(true, false),
        "fail" => ends(false, true),
        "idle" => ends(false, false),
        "optional" | "force_success" => ends(finishes, false),
        "force_failure" => ends(false, finishes),
        "invert" => ends(child.fails, child.succeeds),
        "repeat" if draft.endless => ends(false, child.fails),
        "retry" | "until" if draft.endless => ends(finishes, false),
        "sequence" | "reactive_sequence" | "resuming_sequence" => {
            let run = reached(
                draft,
                &children,
                |child| child.succeeds,
                "succeeds",
                diagnostics,
            );
            ends(
                run.iter().all(|child| child.succeeds),
                run.iter().any(|child| child.fails),
            )
        }
        "selector" | "reactive_selector" => {
            let run = reached(draft, &children, |child| child.fails, "fails", diagnostics);
            ends(
                run.iter().any(|child| child.succeeds),
                run.iter().all(|child| child.fails),
            )
        }
        _ => ends(true, true),
    }
}

/// The children up to the first that never lets the next one run.
fn reached<'e, H: Host>(
    parent: &Draft<H>,
    children: &'e [Ends],
    goes_on: fn(&Ends) -> bool,
    verb: &str,
    diagnostics: &mut Diagnostics,
) -> &'e [Ends] {
    let Some(last) = children.iter().position(|child| !goes_on(child)) else {
        return children;
    };
    if let Some(next) = parent.children.get(last + 1) {
        let warning = Diagnostic::warning(next.outline.span(), "this branch can never run");
        let before = parent.children[last].outline.span();
        diagnostics
            .push(warning.with_help(format!("the one before it, at {before}, never {verb}")));
    }
    &children[..=last]
}
