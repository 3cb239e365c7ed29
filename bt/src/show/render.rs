//! An outline as text, Mermaid or DOT. A node is drawn together with its decorators and services.

use super::{NodeId, Outline, OutlineNode};
use crate::Category;
use std::fmt::{self, Write};

/// A node as its author wrote it.
struct Written<'a> {
    id: NodeId,
    /// Outermost first. The last is the node itself.
    layers: &'a [OutlineNode],
}

impl<'a> Written<'a> {
    fn inner(&self) -> &'a OutlineNode {
        &self.layers[self.layers.len() - 1]
    }

    fn name(&self) -> Option<String> {
        let name = self
            .layers
            .iter()
            .find_map(OutlineNode::name)
            .map(|name| format!("\"{name}\""));
        name.or_else(|| {
            self.layers
                .iter()
                .find_map(OutlineNode::id)
                .map(|id| format!("#{id}"))
        })
    }

    fn wrappers(&self) -> impl Iterator<Item = String> + use<'a> {
        self.layers[..self.layers.len() - 1].iter().map(line)
    }

    fn lines(&self) -> impl Iterator<Item = String> + use<'a> {
        let wrappers = self.wrappers().map(|wrapper| format!("[{wrapper}]"));
        self.name()
            .into_iter()
            .chain(wrappers)
            .chain([line(self.inner())])
    }
}

fn line(node: &OutlineNode) -> String {
    let service = if node.category() == Category::Service {
        "service "
    } else {
        ""
    };
    match node.options() {
        [] => format!("{service}{}", node.label()),
        options => format!("{service}{} ({})", node.label(), options.join("; ")),
    }
}

/// Keeps an author's text on its line, and from steering a terminal.
fn one_line(text: &str) -> String {
    text.trim_end()
        .chars()
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect()
}

/// Mermaid reads Markdown and HTML in labels, so all but plain characters go as entity codes.
fn mermaid_text(text: &str) -> String {
    let mut escaped = String::new();
    for c in one_line(text).chars() {
        if c.is_alphanumeric() || " _.,:=+-/'()?".contains(c) {
            escaped.push(c);
        } else {
            let _ = write!(escaped, "#{};", u32::from(c));
        }
    }
    escaped
}

fn dot_text(text: &str) -> String {
    one_line(text)
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
}

impl Outline {
    fn written(&self, id: NodeId) -> Written<'_> {
        let from = &self.nodes()[id.index()..];
        let wrappers = from.iter().take_while(|node| node.is_inline()).count();
        Written {
            id,
            layers: &from[..=wrappers],
        }
    }

    /// Every written node, each before its children, with the written node above it.
    fn each_written(&self) -> Vec<(Written<'_>, Option<NodeId>)> {
        let (mut all, mut stack) = (Vec::new(), vec![(NodeId(0), None)]);
        while let Some((id, parent)) = stack.pop() {
            let written = self.written(id);
            stack.extend(
                written
                    .inner()
                    .children()
                    .iter()
                    .rev()
                    .map(|&child| (child, Some(id))),
            );
            all.push((written, parent));
        }
        all
    }

    /// The tree as a Mermaid flowchart.
    pub fn to_mermaid(&self) -> String {
        let mut chart = String::from("flowchart TD\n");
        for (node, parent) in self.each_written() {
            let lines: Vec<_> = node.lines().map(|line| mermaid_text(&line)).collect();
            let (open, close) = match node.inner().category() {
                Category::Composite => ("[", "]"),
                Category::Subtree => ("[[", "]]"),
                Category::Condition => ("{{", "}}"),
                _ => ("(", ")"),
            };
            let id = node.id.index();
            let _ = writeln!(chart, "    n{id}{open}\"{}\"{close}", lines.join("<br/>"));
            if let Some(parent) = parent {
                let edge = node.layers[0]
                    .edge()
                    .map(|edge| format!("|\"{}\"|", mermaid_text(edge)));
                let _ = writeln!(
                    chart,
                    "    n{} -->{} n{id}",
                    parent.index(),
                    edge.unwrap_or_default()
                );
            }
        }
        chart
    }

    /// The tree as a Graphviz graph.
    pub fn to_dot(&self) -> String {
        let mut graph = format!(
            "digraph \"{}\" {{\n    ordering=out;\n",
            dot_text(self.name().as_str())
        );
        for (node, parent) in self.each_written() {
            let lines: Vec<_> = node.lines().map(|line| dot_text(&line)).collect();
            let shape = match node.inner().category() {
                Category::Composite => "shape=box",
                Category::Subtree => "shape=box, peripheries=2",
                Category::Condition => "shape=hexagon",
                _ => "shape=box, style=rounded",
            };
            let id = node.id.index();
            let _ = writeln!(
                graph,
                "    n{id} [label=\"{}\", {shape}];",
                lines.join("\\n")
            );
            if let Some(parent) = parent {
                let edge = node.layers[0]
                    .edge()
                    .map(|edge| format!(" [label=\"{}\"]", dot_text(edge)));
                let _ = writeln!(
                    graph,
                    "    n{} -> n{id}{};",
                    parent.index(),
                    edge.unwrap_or_default()
                );
            }
        }
        graph + "}\n"
    }

    fn write_branch(
        &self,
        f: &mut fmt::Formatter<'_>,
        id: NodeId,
        indent: &str,
        is_last: bool,
    ) -> fmt::Result {
        let node = self.written(id);
        let edge = node.layers[0].edge().map(|edge| format!("{edge} ->"));
        let wrappers = node.wrappers().map(|wrapper| format!("[{wrapper}]"));
        let parts = edge
            .into_iter()
            .chain(wrappers)
            .chain([line(node.inner())])
            .chain(node.name());
        let (fork, below) = if is_last {
            ("└─ ", "   ")
        } else {
            ("├─ ", "│  ")
        };
        writeln!(
            f,
            "{indent}{fork}{}",
            one_line(&parts.collect::<Vec<_>>().join(" "))
        )?;
        let (children, indent) = (node.inner().children(), format!("{indent}{below}"));
        children.iter().try_for_each(|child| {
            self.write_branch(f, *child, &indent, children.last() == Some(child))
        })
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", one_line(self.name().as_str()))?;
        self.write_branch(f, NodeId(0), "", true)
    }
}
