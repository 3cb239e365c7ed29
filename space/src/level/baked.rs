//! The baked file: geometry, navmesh definitions and spots. Loading checks them as it would any others.

use super::Level;
use crate::error::refuse;
use crate::{Geometry, LevelError, NavMesh, NavMeshDef, Spot, Spots};
use foeman_store::{Fault, Kind, Sections, Stored, form};

/// The part of the mark that comes before its line endings.
const MARK_AS_TEXT: usize = 9;

/// What a level is made from, before its navmeshes are checked and indexed.
#[derive(Default)]
pub struct Parts {
    pub geometry: Option<Geometry>,
    pub navmeshes: Vec<NavMeshDef>,
    pub spots: Vec<Spot>,
}

impl Parts {
    pub fn into_level(self) -> Result<Level, LevelError> {
        let spots = Spots::checked(self.spots)?;
        let navmeshes = self.navmeshes.into_iter().map(NavMesh::new);
        Ok(Level::new(self.geometry, navmeshes.collect::<Result<_, _>>()?)?.with_spots(spots))
    }
}

pub fn is_baked(bytes: &[u8]) -> bool {
    let mark = Kind::LEVEL.mark();
    !bytes.is_empty() && (bytes.starts_with(&mark[..MARK_AS_TEXT]) || mark.starts_with(bytes))
}

impl Level {
    /// The geometry, navmeshes and spots as one file, which loads without baking. The same level
    /// always gives the same bytes. Obstacles are not part of it.
    pub fn to_baked(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        Kind::LEVEL.write_header(&mut bytes);
        let sections = self.sections().expect("plain data always encodes");
        // Loading is quicker without compression, and a game's pack files add their own.
        sections.write_plain(&mut bytes);
        bytes
    }

    fn sections(&self) -> Result<Sections<'static>, Fault> {
        let mut sections = Sections::default();
        if let Some(geometry) = self.geometry() {
            sections.put(&geometry.to_form())?;
        }
        let navmeshes = self.navmeshes().iter().map(|mesh| mesh.def().to_form());
        sections.put(&form::NavMeshes(navmeshes.collect()))?;
        sections.put(&form::Spots(
            self.spots().iter().map(Spot::to_form).collect(),
        ))?;
        Ok(sections)
    }

    /// Reads what [`Self::to_baked`] wrote.
    pub fn from_baked(bytes: &[u8]) -> Result<Self, LevelError> {
        decode(bytes)?.into_level()
    }
}

pub fn decode(bytes: &[u8]) -> Result<Parts, LevelError> {
    if !is_baked(bytes) {
        refuse!("the file is not a baked level");
    }
    let fault = match read_parts(bytes) {
        Ok(parts) => return Ok(parts),
        Err(Fault::WrongKind(_)) if Kind::LEVEL.mark().starts_with(bytes) => Fault::CutOff,
        Err(fault) => fault,
    };
    Err(LevelError::new(match fault {
        Fault::CutOff => format!("the baked level is cut off after {} bytes", bytes.len()),
        Fault::WrongKind(_) => {
            "the baked level is damaged: its line endings were changed, so copy it as binary".into()
        }
        Fault::Version(version) => format!(
            "the baked level is of version {version}, and this release reads versions 1 to {}",
            Kind::LEVEL.version
        ),
        Fault::Damaged(cause) => format!("the baked level is damaged ({cause}); bake it again"),
        other => format!("the baked level cannot be read: {other}"),
    }))
}

fn read_parts(bytes: &[u8]) -> Result<Parts, Fault> {
    let mut sections = Kind::LEVEL.open(bytes)?;
    let parts = Parts {
        geometry: Stored::from_form(sections.take::<form::Geometry>()?)?,
        navmeshes: Stored::from_form(sections.require::<form::NavMeshes>()?.0)?,
        spots: Stored::from_form(sections.require::<form::Spots>()?.0)?,
    };
    sections.finish().map(|()| parts)
}
