use crate::{Compiler, ContextId, ContextRef, Generation, Member};
use foeman_core::Vec3;
use foeman_core::math::flat;
use schemars::JsonSchema;
use serde::Deserialize;

/// A direction: `{ from, to }` or `{ facing }`. In a test, `item` names the point being tested.
#[derive(Deserialize, JsonSchema)]
pub struct LineDef {
    /// Where the line starts.
    from: Option<ContextRef>,
    /// Where it ends.
    to: Option<ContextRef>,
    /// Whose facing it is.
    facing: Option<ContextRef>,
}

/// An end of `None` is the item.
#[derive(Clone, Copy)]
pub enum Line<End = Option<ContextId>> {
    Between(End, End),
    Facing(End),
}

impl LineDef {
    fn compile<End>(
        &self,
        compiler: &mut Compiler,
        end: fn(&mut Compiler, &ContextRef) -> End,
    ) -> Line<End> {
        match (&self.from, &self.to, &self.facing) {
            (Some(from), Some(to), None) => Line::Between(end(compiler, from), end(compiler, to)),
            (None, None, Some(facing)) => Line::Facing(end(compiler, facing)),
            _ => {
                compiler.error("a direction needs either `from` and `to`, or `facing`");
                Line::Facing(end(compiler, &ContextRef::default()))
            }
        }
    }

    pub fn for_test(&self, compiler: &mut Compiler) -> Line {
        self.compile(compiler, |compiler, end| {
            (!end.is_item()).then(|| compiler.context(end))
        })
    }

    pub fn for_generator(&self, compiler: &mut Compiler) -> Line<ContextId> {
        self.compile(compiler, |compiler, end| compiler.context(end))
    }
}

impl<End: Copy> Line<End> {
    pub fn ends(self) -> [End; 2] {
        match self {
            Self::Between(from, to) => [from, to],
            Self::Facing(end) => [end, end],
        }
    }

    /// Its vector, of any length, given what stands at its [`Self::ends`].
    #[inline]
    pub fn vector(self, [from, to]: [&Member; 2]) -> Vec3 {
        match self {
            Self::Between(..) => to.position - from.position,
            Self::Facing(_) => from.facing.unwrap_or_default(),
        }
    }
}

/// The level unit vector along a generator's direction, or +X if it has none.
pub fn heading(line: Option<Line<ContextId>>, generation: &Generation) -> Vec3 {
    let vector = line.and_then(|line| {
        let [from, to] = line.ends().map(|end| generation.member(end));
        flat(line.vector([from?, to?])).try_normalize()
    });
    vector.unwrap_or(Vec3::X)
}
