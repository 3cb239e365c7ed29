//! The tree of nodes: where each one is, and which the filter keeps.

use super::document::{Document, Node, Placement};
use crate::LevelError;
use crate::error::refuse;
use crate::import::filter::{NodeFilter, Selection, Verdict};
use glam::{DMat4, DQuat};

pub struct Scene<'a> {
    /// The nodes to read, each with its mesh and its transform to the world.
    pub chosen: Vec<(&'a Node, usize, DMat4)>,
    /// That transform for every node that a root leads to, since any of them may be a joint.
    pub transforms: Vec<Option<DMat4>>,
}

impl<'a> Scene<'a> {
    /// The default scene, or with no scene all nodes that are nobody's child.
    pub fn new(document: &'a Document, filter: &NodeFilter) -> Result<Self, LevelError> {
        let mut scene = Self {
            chosen: Vec::new(),
            transforms: vec![None; document.nodes.len()],
        };
        let roots = if document.scenes.len() == 0 {
            parentless(document)
        } else {
            let index = document.scene.as_ref().map(|index| index.get());
            let index = index.transpose()?.map_or(0, |index| index.value());
            let roots = &document.scenes.get(index)?.nodes;
            roots.iter().map(|root| root.value()).collect()
        };
        let mut selection = Selection::new(filter);
        scene.walk(document, &roots, &mut selection)?;
        selection.finish()?;
        if document.skins.len() > 0 {
            // Some exporters leave the skeleton out of the scene.
            let in_scene = scene.chosen.len();
            for root in parentless(document) {
                // A fault out there matters only if it leaves a joint with no place.
                let _ = scene.walk(document, &[root], &mut Selection::new(filter));
            }
            scene.chosen.truncate(in_scene);
        }
        Ok(scene)
    }

    fn walk(
        &mut self,
        document: &'a Document,
        roots: &[usize],
        selection: &mut Selection,
    ) -> Result<(), LevelError> {
        let start = |&root: &usize| (root, DMat4::IDENTITY, selection.at_root());
        let mut pending: Vec<_> = roots.iter().map(start).collect();
        while let Some((index, parent, verdict)) = pending.pop() {
            let node = document.nodes.get(index)?;
            if self.transforms[index].is_some() {
                refuse!("node {index} has two parents, or is its own ancestor");
            }
            let transform = parent * local_transform(&node.placement);
            self.transforms[index] = Some(transform);
            let verdict = selection.judge(verdict, node.json.name.as_deref().unwrap_or_default());
            pending.extend(children(node).map(|child| (child, transform, verdict)));
            if let (Verdict::Included, Some(mesh)) = (verdict, node.json.mesh) {
                self.chosen.push((node, mesh.value(), transform));
            }
        }
        Ok(())
    }
}

fn children(node: &Node) -> impl Iterator<Item = usize> {
    let children = node.json.children.iter().flatten();
    children.map(|child| child.value())
}

fn parentless(document: &Document) -> Vec<usize> {
    let all = 0..document.nodes.len();
    let nodes = all.clone().flat_map(|index| document.nodes.get(index));
    let children: std::collections::BTreeSet<_> = nodes.flat_map(children).collect();
    all.filter(|node| !children.contains(node)).collect()
}

fn local_transform(node: &Placement) -> DMat4 {
    match &node.matrix {
        Some(matrix) => DMat4::from_cols_array(matrix),
        None => compose(Some(node.translation), node.rotation, node.scale),
    }
}

pub fn compose(
    translation: Option<[f64; 3]>,
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
) -> DMat4 {
    let turn = |parts| DQuat::from_array(parts).normalize();
    DMat4::from_scale_rotation_translation(
        scale.unwrap_or([1.0; 3]).into(),
        rotation.map_or(DQuat::IDENTITY, turn),
        translation.unwrap_or_default().into(),
    )
}
