//! What earlier releases stored must still open. The samples are never written again.

use crate::host::{Host, builder};
use foeman::{InputLog, Registry};

const SAVE: &[u8] = include_bytes!("samples/v1.save");
const AGENT: &[u8] = include_bytes!("samples/v1.agent");
const INPUTS: &[u8] = include_bytes!("samples/v1.inputs");

fn sample_host() -> Host {
    Host::of(
        builder(
            &InputLog::open(INPUTS)
                .unwrap()
                .assets(&Registry::default())
                .unwrap(),
        )
        .build()
        .unwrap(),
    )
}

#[test]
fn a_saved_game_of_version_1_opens_whole() {
    let mut host = sample_host();
    assert_eq!(host.world.restore(SAVE).unwrap(), []);
    let player = host.world.targeting().first_target().unwrap();
    assert_eq!(
        (
            host.world.agents().count(),
            host.world
                .tokens()
                .holders(player, &"token.attack".into())
                .count()
        ),
        (3, 2)
    );
    host.run(1.7);
    assert!(host.logs().is_empty() && host.count("query_finished") == 2);
    host.run(0.2);
    assert_eq!(host.logs(), ["waited"; 2]);
}

#[test]
fn a_saved_agent_of_version_1_opens_whole() {
    let mut host = sample_host();
    host.world.restore(SAVE).unwrap();
    let (agent, resets) = host.world.restore_agent(AGENT).unwrap();
    assert!(resets.is_empty());
    assert_eq!(
        host.world.mind(agent).unwrap().perception().threat_target(),
        host.world.targeting().first_target()
    );
}

#[test]
fn an_input_log_of_version_1_plays_back() {
    let replay = InputLog::open(INPUTS)
        .unwrap()
        .replay(&mut sample_host().world, &(), |_| {})
        .unwrap();
    assert_eq!(
        (replay.ticks, replay.first_difference, replay.is_cut_off),
        (6, None, false)
    );
}

#[test]
#[ignore = "it writes the samples of a new version of the formats"]
fn write_samples() {
    let mut host = crate::saving::skirmish(true);
    let hurt = host
        .world
        .agents()
        .find(|(_, mind)| mind.perception().threat_target().is_some())
        .unwrap()
        .0;
    let stored = [
        ("save", host.world.save()),
        ("agent", host.world.save_agent(hurt)),
        ("inputs", host.world.finish_input_log()),
    ];
    for (extension, bytes) in stored {
        std::fs::write(
            format!(
                "{}/tests/world/samples/new.{extension}",
                env!("CARGO_MANIFEST_DIR")
            ),
            bytes.unwrap(),
        )
        .unwrap();
    }
}
