//! Levels in each of their forms, and the pairs of points that are measured in them.

use crate::{accepted, as_file, beside, files_in, foeman, paths_in};
use foeman::base::stable_hash;
use foeman::space::{
    Collision, Geometry, LevelDef, NavFilter, NavMesh, NavMeshDef, NavPoint, Navigation, Path,
    PathFan, PathRequest, Ray, RayFilter, Scratch, Search, Travel, Units,
};
use foeman::{Level, Vec3};
use foeman_store::{Kind, RawSection, Sections};

/// The mark and version of a baked file of version 2, which its length and checksum follow.
const VERSION_2_START: &[u8; 16] = b"\x89FOEMANLV\r\n\0\x02\0\0\0";
/// Metres. Baking more is sound but slow.
const MAX_BAKED_EXTENT: f32 = 40.0;

/// Asks for rays and paths between a few places, and bakes the level to a file that must load again.
fn explore(level: &Level) {
    let (anyone, mut scratch, mut path) = (&NavFilter::DEFAULT, Scratch::new(), Path::default());
    let places = [
        [0.5, 0.0, 0.5],
        [4.5, 0.0, 2.5],
        [1.0, 0.0, 5.0],
        [13.0, 2.0, 6.0],
    ]
    .map(Vec3::from);
    let points = places.map(NavPoint::at);
    for from in points {
        for to in points {
            level.blocked(
                &Ray::new(from.position + Vec3::Y, to.position),
                &RayFilter::ALL,
            );
            for search in [Search::Exact, Search::Quick] {
                let request = PathRequest::new(from, to)
                    .with_search(search)
                    .with_partial(true);
                level.find_path(&request, anyone, &mut scratch, &mut path);
            }
        }
        level.path_lengths(
            &PathFan::new(from, Travel::FromPlace),
            &points,
            anyone,
            &mut scratch,
            &mut [0.0; 4],
        );
    }
    Level::from_baked(&level.to_baked()).unwrap();
}

pub fn level_file(input: &[u8]) -> Option<()> {
    let def = accepted(LevelDef::from_file(as_file(input, ".yaml")))?;
    // Files that it names are the business of the other targets.
    (def.geometry.is_none() && def.navmesh.is_none()).then_some(())?;
    accepted(def.load()).map(|level| explore(&level))
}

/// Tries the input as a ready navmesh and as geometry to bake.
pub fn obj(input: &[u8]) -> Option<()> {
    let geometry = accepted(Geometry::from_obj(input, Units::default()))?;
    if let Some(navmesh) =
        accepted(NavMeshDef::from_obj(input, Units::default()).and_then(NavMesh::new))
    {
        explore(&accepted(Level::new(None, vec![navmesh]))?);
    }
    let is_small = geometry
        .triangles()
        .flat_map(|(corners, _)| corners)
        .all(|corner| corner.abs().max_element() < MAX_BAKED_EXTENT);
    if is_small {
        explore(&accepted(Level::load(as_file(input, ".obj")))?);
    } else {
        explore(&accepted(Level::new(Some(geometry), Vec::new()))?);
    }
    Some(())
}

/// Text up to the first zero byte becomes a GLB's document, and the rest its buffer. An input
/// without one is taken as it is.
pub fn gltf(input: &[u8]) -> Option<()> {
    let file = match input.iter().position(|byte| *byte == 0) {
        Some(end) if !input.starts_with(b"glTF") => glb(&input[..end], &input[end + 1..]),
        _ => input.to_vec(),
    };
    let geometry = accepted(Geometry::from_gltf(&file, Units::default()))?;
    accepted(Level::new(Some(geometry), Vec::new())).map(|level| explore(&level))
}

fn glb(json: &[u8], buffer: &[u8]) -> Vec<u8> {
    let word = |number: usize| (number as u32).to_le_bytes();
    let whole = word(28 + json.len() + buffer.len());
    [
        b"glTF",
        &word(2)[..],
        &whole,
        &word(json.len()),
        b"JSON",
        json,
        &word(buffer.len()),
        b"BIN\0",
        buffer,
    ]
    .concat()
}

pub fn gltf_seeds() -> Vec<Vec<u8>> {
    let positions = [0f32, 0., 0., 9., 0., 0., 1., 9., 1., 0., 0., 9.].map(f32::to_le_bytes);
    let buffer = [positions.as_flattened(), &[0, 0, 1, 0, 2, 0, 0, 0]].concat();
    let json = &files_in("seeds/gltf")[0];
    let packed = glb(json, &buffer);
    vec![[json, &[0][..], &buffer].concat(), packed]
}

/// The first byte picks the version. The rest is the body of version 2, or else the three sections,
/// each after its length in four bytes.
pub fn baked(input: &[u8]) -> Option<()> {
    let (version, mut body) = input.split_first()?;
    let mut file = Vec::new();
    if version % 2 == 0 {
        let (length, checksum) = (body.len() as u64, stable_hash(body));
        file = [
            VERSION_2_START,
            &length.to_le_bytes()[..],
            &checksum.to_le_bytes(),
            body,
        ]
        .concat();
    } else {
        let mut sections = Sections::default();
        for name in ["geometry", "navmeshes", "spots"] {
            let length = u32::from_le_bytes(body.split_off(..4)?.try_into().ok()?);
            sections.all.push((
                RawSection::plain(name),
                body.split_off(..length as usize)?.into(),
            ));
        }
        Kind::LEVEL.write_header(&mut file);
        sections.write_plain(&mut file);
    }
    accepted(Level::from_baked(&file)).map(|level| explore(&level))
}

pub fn baked_seeds() -> Vec<Vec<u8>> {
    let sample = |name| beside(&format!("../space/tests/level/samples/{name}"));
    let seed = |file| {
        let (baked, mut seed) = (Level::load(file).unwrap().to_baked(), vec![3]);
        for (_, content) in Kind::LEVEL.open(&baked).unwrap().all {
            seed.extend((content.len() as u32).to_le_bytes().iter().chain(&*content));
        }
        seed
    };
    let version_2 = [&[2], &std::fs::read(sample("yard-2.level")).unwrap()[32..]].concat();
    let files = paths_in("seeds/level")
        .into_iter()
        .chain([sample("yard.yaml")]);
    files.map(seed).chain([version_2]).collect()
}

pub fn pairs(input: &[u8]) -> Option<()> {
    let (level, file) = (beside("seeds/level/keep.yaml"), as_file(input, ".csv"));
    foeman(&[
        "path",
        "--level",
        level.to_str()?,
        "--pairs",
        file.path().to_str()?,
    ])
}
