//! bonsai-bt's `Behavior`, in the shape that serde gives it.

#[cfg(feature = "bonsai")]
mod behavior;
mod json;

#[cfg(feature = "bonsai")]
pub use behavior::convert_behavior;
pub use json::convert_json;

use crate::MAX_DEPTH;
use crate::branch::Branch;
use crate::imported::Draft;
use crate::names::Names;
use crate::values::{list, map, word};
use foeman_core::load::{Diagnostic, Diagnostics, Node, NonNegative, Span};

const VARIANTS: [&str; 17] = [
    "Wait",
    "WaitForever",
    "Action",
    "Invert",
    "AlwaysSucceed",
    "Timeout",
    "Select",
    "If",
    "Sequence",
    "MemorylessSequence",
    "MemorylessSelector",
    "While",
    "WhileAll",
    "WhenAll",
    "WhenAny",
    "After",
    "Race",
];

fn convert(
    name: &str,
    root: &Node,
    action: &mut dyn FnMut(&Node) -> Branch,
    report: &mut Diagnostics,
) -> Option<Draft> {
    let mut converter = Converter {
        action,
        report,
        names: Names::default(),
        keys: Vec::new(),
        depth: 0,
    };
    let (span, root) = (root.span(), converter.behavior(root)?);
    let mut draft = Draft::default();
    draft.add(
        "tree",
        name,
        span,
        vec![
            ("blackboard", map(span, converter.keys)),
            ("root", root.into()),
        ],
    );
    draft.main_tree = Some(name.into());
    Some(draft)
}

struct Converter<'c> {
    action: &'c mut dyn FnMut(&Node) -> Branch,
    report: &'c mut Diagnostics,
    names: Names,
    keys: Vec<(String, Node)>,
    depth: usize,
}

impl Converter<'_> {
    fn fail<T>(&mut self, span: &Span, message: impl Into<String>) -> Option<T> {
        self.report.error(span, message);
        None
    }

    fn behavior(&mut self, node: &Node) -> Option<Branch> {
        let Some((variant, content)) = node.as_variant() else {
            let message = format!(
                "expected a bonsai-bt behavior such as {{\"Sequence\": […]}}, found {}",
                node.describe()
            );
            return self.fail(node.span(), message);
        };
        if self.depth == MAX_DEPTH {
            return self.fail(
                node.span(),
                format!("nodes may nest at most {MAX_DEPTH} deep"),
            );
        }
        self.depth += 1;
        let branch = self.variant(
            variant.as_str().unwrap_or_default(),
            variant.span(),
            &content,
        );
        self.depth -= 1;
        branch
    }

    fn variant(&mut self, variant: &str, span: &Span, content: &Node) -> Option<Branch> {
        // What a composite is with no children, which Foeman does not allow.
        let mut composite = |kind, empty| {
            let children = self.behaviors(content)?;
            Some(if children.is_empty() {
                Branch::bare(span, empty)
            } else {
                Branch::composite(span, kind, children)
            })
        };
        Some(match variant {
            "Sequence" => composite("sequence", "succeed")?,
            "Select" => composite("selector", "fail")?,
            "WhenAll" => composite("parallel", "succeed")?,
            "Race" => composite("race", "idle")?,
            "MemorylessSequence" | "MemorylessSelector" => {
                let branch = match variant {
                    "MemorylessSequence" => composite("reactive_sequence", "succeed"),
                    _ => composite("reactive_selector", "fail"),
                };
                for child in content.as_list()?.iter().filter(|child| keeps_state(child)) {
                    let message =
                        "bonsai-bt starts this afresh on every tick; Foeman lets it keep running";
                    self.report.warning(child.span(), message);
                }
                branch?
            }
            "WhenAny" => match self.behaviors(content)? {
                children if children.is_empty() => Branch::bare(span, "fail"),
                children => {
                    let fields = [
                        ("succeed", word(span, "any")),
                        ("children", list(span, children)),
                    ];
                    Branch::new(span, "parallel", map(span, fields))
                }
            },
            "Action" => (self.action)(content),
            "WaitForever" => Branch::bare(span, "idle"),
            "Wait" => self.wait(content)?,
            "Invert" => self.behavior(content)?.under("invert", true),
            "AlwaysSucceed" => self.behavior(content)?.under("force_success", true),
            "Timeout" => {
                // Unlike `time_limit`, this lets a child that ends in the last tick win, as bonsai-bt does.
                let [limit, child] = self.fields(variant, content)?;
                let (timer, child) = (self.wait(limit), self.behavior(child));
                Branch::composite(span, "race", [child?, timer?.under("force_failure", true)])
            }
            "If" => {
                let [test, yes, no] = self
                    .fields(variant, content)?
                    .each_ref()
                    .map(|part| self.behavior(part));
                Branch::if_else(span, [test?, yes?, no?], false)
            }
            "While" => {
                let (condition, body) = self.loop_parts(variant, content)?;
                let body = Branch::composite(span, "sequence", body).under("repeat", "forever");
                Branch::composite(span, "race", [condition, body])
            }
            "WhileAll" => self.while_all(span, content)?,
            "After" => self.after(span, content)?,
            _ => {
                self.report.push(Diagnostic::unknown(
                    span,
                    "bonsai-bt behavior",
                    variant,
                    VARIANTS,
                ));
                return None;
            }
        })
    }

    fn wait(&mut self, seconds: &Node) -> Option<Branch> {
        seconds.read::<NonNegative>(self.report)?;
        Some(Branch::new(seconds.span(), "wait", seconds.clone()))
    }

    fn behaviors(&mut self, node: &Node) -> Option<Vec<Branch>> {
        let children = node.read::<Vec<Node>>(self.report)?;
        let converted: Vec<_> = children.iter().map(|child| self.behavior(child)).collect();
        converted.into_iter().collect()
    }

    fn fields<'n, const N: usize>(
        &mut self,
        variant: &str,
        content: &'n Node,
    ) -> Option<&'n [Node; N]> {
        let fields = content.as_list().and_then(|fields| fields.try_into().ok());
        fields.or_else(|| {
            self.fail(
                content.span(),
                format!("`{variant}` takes a list of {N} items"),
            )
        })
    }

    fn loop_parts(&mut self, variant: &str, content: &Node) -> Option<(Branch, Vec<Branch>)> {
        let [condition, body] = self.fields(variant, content)?;
        match (self.behavior(condition), self.behaviors(body)?) {
            (_, steps) if steps.is_empty() => {
                self.fail(body.span(), format!("the body of a `{variant}` is empty"))
            }
            (condition, steps) => Some((condition?, steps)),
        }
    }

    fn key(&mut self, span: &Span, wanted: &str, of: &str) -> String {
        let name = self.names.fresh(wanted);
        self.keys.push((name.clone(), word(span, of)));
        name
    }

    /// Before each round the condition gets one tick. If it ends, so does the loop, with its result.
    fn while_all(&mut self, span: &Span, content: &Node) -> Option<Branch> {
        let (condition, body) = self.loop_parts("WhileAll", content)?;
        if let Some(stateful) = content
            .as_list()?
            .first()
            .filter(|condition| keeps_state(condition))
        {
            let message =
                "bonsai-bt resumes this condition before each round; Foeman starts it afresh";
            self.report.warning(stateful.span(), message);
        }
        let done = self.key(span, "loop_done", "bool");
        let ends_loop = condition
            .under("on_success", format!("{done} = true"))
            .under("force_failure", true);
        let check = Branch::composite(span, "race", [ends_loop, Branch::bare(span, "succeed")]);
        let rounds = Branch::composite(span, "sequence", [check].into_iter().chain(body))
            .under("repeat", "forever");
        let whole = Branch::composite(
            span,
            "selector",
            [rounds, Branch::with(span, "condition", &done)],
        );
        Some(whole.under("on_start", format!("{done} = false")))
    }

    /// A parallel whose children count themselves off as they succeed.
    fn after(&mut self, span: &Span, content: &Node) -> Option<Branch> {
        let children = self.behaviors(content)?;
        if children.is_empty() {
            return Some(Branch::bare(span, "succeed"));
        }
        let turn = self.key(span, "turn", "int");
        let in_turn = children.into_iter().enumerate().map(|(index, child)| {
            let check = Branch::with(span, "condition", format!("{turn} == {index}"));
            Branch::composite(span, "sequence", [child, check])
                .under("on_success", format!("{turn} += 1"))
        });
        Some(Branch::composite(span, "parallel", in_turn).under("on_start", format!("{turn} = 0")))
    }
}

/// Whether starting it afresh differs from resuming it. To bonsai-bt an action has no state.
fn keeps_state(behavior: &Node) -> bool {
    behavior
        .as_variant()
        .is_some_and(|(variant, content)| match variant.as_str() {
            Some("Action" | "WaitForever" | "MemorylessSequence" | "MemorylessSelector") => false,
            Some("Invert" | "AlwaysSucceed") => keeps_state(&content),
            _ => true,
        })
}
