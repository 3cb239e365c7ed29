//! Recordings, through `foeman view` and `foeman why`. An input is the length of the header in two
//! bytes, the header, and the frames.

use crate::worlds::{FIGHTS, tick};
use crate::{as_file, foeman};
use foeman::Seconds;
use foeman::record::Recorder;
use foeman::record::format::{END, Fact, MAGIC, Reader, VERSION, pack};
use miniz_oxide::inflate::decompress_to_vec_zlib;

pub fn recording(input: &[u8]) -> Option<()> {
    let (length, rest) = input.split_first_chunk()?;
    let (header, frames) = rest.split_at_checked(u16::from_le_bytes(*length).into())?;
    let bytes = [
        &MAGIC[..],
        &VERSION.to_le_bytes(),
        &pack(header).ok()?,
        &pack(frames).ok()?,
        &END,
    ]
    .concat();
    let facts = Reader::open(&bytes[..])
        .ok()?
        .1
        .flat_map(|frame| frame.facts);
    let named = facts.filter_map(|(_, fact)| match fact {
        Fact::Identity(identity) => Some(format!("--agent={}", identity.name)),
        _ => None,
    });
    let agents: Vec<String> = named.collect();
    let file = as_file(&bytes, ".rec");
    let path = file.path().to_str()?;
    for agent in agents.iter().take(2) {
        foeman(&["why", path, agent, "--tree"]);
    }
    foeman(&["view", path, "--out", "/dev/null"])
}

pub fn seeds() -> Vec<Vec<u8>> {
    let record = |mut world: foeman::World| {
        world
            .start_recording(Recorder::ring(Seconds::new(5.0)))
            .unwrap();
        tick(&mut world, 4);
        let (file, mut blocks) = (world.recent_recording().unwrap().unwrap(), Vec::new());
        let mut rest = &file[MAGIC.len() + 4..];
        while let Some((length, tail)) = rest
            .split_first_chunk()
            .filter(|(length, _)| **length != END)
        {
            let block;
            (block, rest) = tail.split_at(u32::from_le_bytes(*length) as usize);
            blocks.push(decompress_to_vec_zlib(block).unwrap());
        }
        [
            &u16::try_from(blocks[0].len()).unwrap().to_le_bytes()[..],
            &blocks.concat(),
        ]
        .concat()
    };
    FIGHTS.iter().map(|fight| record(fight.world())).collect()
}
