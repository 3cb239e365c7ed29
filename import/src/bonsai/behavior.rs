//! A `Behavior` in Rust, whose actions the caller turns into nodes.

use crate::MAX_DEPTH;
use crate::branch::Branch;
use crate::imported::Draft;
use bonsai_bt::Behavior;
use foeman_bt::NodeBuilder;
use foeman_core::load::{Diagnostics, Node, Span};
use serde_json::{Value as Json, json};

pub fn convert_behavior<A>(
    name: &str,
    behavior: &Behavior<A>,
    mut action: impl FnMut(&A) -> NodeBuilder,
) -> Result<Draft, Diagnostics> {
    let mut report = Diagnostics::default();
    let draft = match shape(behavior, 0, &mut action) {
        Ok(shape) => {
            let mut as_given = |node: &Node| Branch::new(node.span(), "do", node.clone());
            super::convert(name, &Node::from_json(&shape), &mut as_given, &mut report)
        }
        Err(cause) => {
            report.error(&Span::default(), cause);
            None
        }
    };
    match draft {
        Some(mut draft) => {
            draft.report = report;
            Ok(draft)
        }
        None => Err(report),
    }
}

/// What serde would write, with a node in the place of each action.
fn shape<A>(
    behavior: &Behavior<A>,
    depth: usize,
    action: &mut dyn FnMut(&A) -> NodeBuilder,
) -> Result<Json, String> {
    use Behavior::*;
    if depth == MAX_DEPTH {
        return Err(format!("nodes may nest at most {MAX_DEPTH} deep"));
    }
    let mut one = |child| shape(child, depth + 1, action);
    let (variant, children) = match behavior {
        Action(own) => {
            let node = serde_json::to_value(action(own))
                .map_err(|cause| format!("cannot build a node: {cause}"))?;
            return Ok(json!({ "Action": node }));
        }
        Wait(seconds) => return Ok(json!({ "Wait": seconds })),
        WaitForever => return Ok(json!("WaitForever")),
        Invert(child) => return Ok(json!({ "Invert": one(child)? })),
        AlwaysSucceed(child) => return Ok(json!({ "AlwaysSucceed": one(child)? })),
        Timeout(seconds, child) => return Ok(json!({ "Timeout": [seconds, one(child)?] })),
        If(test, yes, no) => return Ok(json!({ "If": [one(test)?, one(yes)?, one(no)?] })),
        While(condition, body) | WhileAll(condition, body) => {
            let variant = if matches!(behavior, While(..)) {
                "While"
            } else {
                "WhileAll"
            };
            let condition = one(condition)?;
            return Ok(
                json!({ variant: [condition, body.iter().map(one).collect::<Result<Json, _>>()?] }),
            );
        }
        Select(children) => ("Select", children),
        Sequence(children) => ("Sequence", children),
        MemorylessSequence(children) => ("MemorylessSequence", children),
        MemorylessSelector(children) => ("MemorylessSelector", children),
        WhenAll(children) => ("WhenAll", children),
        WhenAny(children) => ("WhenAny", children),
        After(children) => ("After", children),
        Race(children) => ("Race", children),
    };
    Ok(json!({ variant: children.iter().map(one).collect::<Result<Json, _>>()? }))
}
