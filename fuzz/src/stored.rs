//! Snapshots, saved worlds, saved agents and input logs. An input's first byte picks a fight.
//! The rest is a snapshot's content, or for the others a list of edits.

use crate::accepted;
use crate::edits::Document;
use crate::worlds::{FIGHTS, Fight, carry_on, play};
use foeman::{InputLog, World};
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec};
use std::sync::LazyLock;

/// A mark and a version.
const HEADER: usize = 10;
/// A length and a checksum.
const CHUNK_HEADER: usize = 8;
/// A snapshot's content starts with the hash of its release and assets.
const STAMP: usize = 8;

fn sealed(start: &[u8], content: &[u8]) -> Vec<u8> {
    let (length, checksum) = (content.len() as u32, crc32fast::hash(content));
    [
        start,
        &length.to_le_bytes(),
        &checksum.to_le_bytes(),
        content,
    ]
    .concat()
}

/// A file whose last chunk is open for editing.
pub struct Opened {
    start: Vec<u8>,
    pub content: Document,
}

impl Opened {
    fn new(start: &[u8], last_chunk: &[u8]) -> Self {
        let content = Document::new(&decompress_to_vec(&last_chunk[CHUNK_HEADER..]).unwrap());
        Self {
            start: start.into(),
            content,
        }
    }

    fn single(file: &[u8]) -> Self {
        Self::new(&file[..HEADER], &file[HEADER..])
    }

    fn edited(&self, edits: &[u8]) -> Vec<u8> {
        sealed(
            &self.start,
            &compress_to_vec(&self.content.edited(edits), 0),
        )
    }
}

fn of_each_fight(open: fn(World) -> Opened) -> Vec<Opened> {
    FIGHTS.iter().map(|fight| open(fight.world())).collect()
}

pub static SAVES: LazyLock<Vec<Opened>> =
    LazyLock::new(|| of_each_fight(|world| Opened::single(&world.save().unwrap())));

pub static AGENTS: LazyLock<Vec<Opened>> = LazyLock::new(|| {
    of_each_fight(|world| {
        Opened::single(&world.save_agent(world.agents().next().unwrap().0).unwrap())
    })
});

pub static LOGS: LazyLock<Vec<Opened>> = LazyLock::new(|| {
    of_each_fight(|mut world| {
        world.start_input_log().unwrap();
        let opening = world.take_input_log().unwrap();
        play(&mut world);
        Opened::new(&opening, &world.finish_input_log().unwrap())
    })
});

pub fn unedited() -> Vec<Vec<u8>> {
    (0..FIGHTS.len()).map(|index| vec![index as u8]).collect()
}

fn restore(fight: &Fight, file: &[u8]) -> Option<()> {
    let mut world = fight.empty_world();
    accepted(world.restore(file))?;
    carry_on(&mut world);
    Some(())
}

pub fn snapshot(input: &[u8]) -> Option<()> {
    let (index, state) = Fight::picked_by(input)?;
    let fight = &FIGHTS[index];
    let stamp = &fight.snapshot[HEADER + CHUNK_HEADER..][..STAMP];
    restore(
        fight,
        &sealed(&fight.snapshot[..HEADER], &[stamp, state].concat()),
    )
}

pub fn snapshot_seeds() -> Vec<Vec<u8>> {
    let state = |(index, fight): (u8, &Fight)| {
        [&[index], &fight.snapshot[HEADER + CHUNK_HEADER + STAMP..]].concat()
    };
    (0..).zip(FIGHTS.iter()).map(state).collect()
}

pub fn save(input: &[u8]) -> Option<()> {
    let (index, edits) = Fight::picked_by(input)?;
    restore(&FIGHTS[index], &SAVES[index].edited(edits))
}

pub fn agent(input: &[u8]) -> Option<()> {
    let (index, edits) = Fight::picked_by(input)?;
    let mut world = FIGHTS[index].world();
    accepted(world.restore_agent(AGENTS[index].edited(edits)))?;
    carry_on(&mut world);
    Some(())
}

pub fn input_log(input: &[u8]) -> Option<()> {
    let (index, edits) = Fight::picked_by(input)?;
    let (file, mut world) = (LOGS[index].edited(edits), FIGHTS[index].empty_world());
    accepted(accepted(InputLog::open(&file))?.replay(&mut world, &(), |_| {}))?;
    // A replay stops at the first tick that differs, before the edit has shown all that it does.
    carry_on(&mut world);
    Some(())
}
