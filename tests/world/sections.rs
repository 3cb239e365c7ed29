//! Saves as another release would have written them: with sections added, missing or of other versions.

use crate::fortress::{self, assert_plays_on, mid_action};
use crate::host::Host;
use foeman::{Error, Frame, InputLog, StoreError};
use foeman_store::form::LogStart;
use foeman_store::{Kind, RawSection, Sections};

fn empty() -> Host {
    fortress::empty(&fortress::assets(), fortress::level(), Frame::default())
}

fn edited(save: &[u8], edit: impl FnOnce(&mut Sections<'_>)) -> Vec<u8> {
    let mut sections = Kind::SAVE.open(save).unwrap();
    edit(&mut sections);
    Kind::SAVE.store(&sections).unwrap()
}

fn with_version(save: &[u8], names: &[&str], version: u16) -> Vec<u8> {
    edited(save, |sections| {
        let named = sections
            .all
            .iter_mut()
            .filter(|(it, _)| names.contains(&it.name.as_str()));
        let count = named
            .map(|(it, content)| (it.version, *content) = (version, vec![0xff].into()))
            .count();
        assert_eq!(count, names.len());
    })
}

#[test]
fn short_lived_sections_of_another_version_are_rebuilt() {
    let (save, all) = (
        mid_action().world.save().unwrap(),
        [
            "queries",
            "sight_rays",
            "path_queue",
            "long_paths",
            "link_queues",
            "steering",
            "trace_causes",
        ],
    );
    for names in all.chunks(1).chain([&all[..]]) {
        let mut host = empty();
        assert_eq!(
            host.world.restore(with_version(&save, names, 9)).unwrap(),
            []
        );
        assert_plays_on(&mut host);
    }
}

#[test]
fn a_lasting_section_from_a_later_release_is_refused_by_name() {
    let (save, mut host) = (mid_action().world.save().unwrap(), empty());
    let with_new = |is_short_lived| {
        let section = RawSection {
            is_short_lived,
            ..RawSection::plain("weather")
        };
        edited(&save, |sections| {
            sections.all.push((section, vec![0].into()))
        })
    };
    for (bytes, expected) in [
        (with_version(&save, &["tokens"], 2), "tokens"),
        (with_new(false), "weather"),
    ] {
        let error = host.world.restore(bytes).unwrap_err();
        assert!(
            matches!(error, Error::Store(StoreError::NewerSection { name, .. }) if name == expected)
        );
        assert_eq!(host.world.actors().len(), 0);
    }
    assert_eq!(host.world.restore(with_new(true)).unwrap(), []);
}

#[test]
fn a_save_from_before_a_service_existed_loads_and_one_without_its_actors_does_not() {
    let (save, mut host) = (mid_action().world.save().unwrap(), empty());
    let without = |name| {
        edited(&save, |sections| {
            sections.all.retain(|(it, _)| it.name != name)
        })
    };
    let error = host.world.restore(without("actors")).unwrap_err();
    assert_eq!(
        error.to_string(),
        "it is damaged: it has no section `actors`"
    );
    host.world.restore(without("claims")).unwrap();
    assert!(host.world.claims().is_empty());
    assert_plays_on(&mut host);
}

#[test]
fn a_save_that_is_cut_off_at_any_byte_is_refused() {
    let (save, mut host) = (mid_action().world.save().unwrap(), empty());
    // Every length would be slow, and the last few hundred cover the ends of several sections.
    for length in (0..save.len()).filter(|length| length % 97 == 0 || length + 1500 > save.len()) {
        assert!(host.world.restore(&save[..length]).is_err());
    }
}

#[test]
fn a_world_that_is_restored_before_every_tick_gives_the_same_events() {
    let (mut steady, mut restored) = (mid_action(), mid_action());
    for host in [&mut steady, &mut restored] {
        host.world.set_all_traced(true);
    }
    for tick in 0..120 {
        let mut bytes = restored.world.save().unwrap();
        if tick % 2 == 1 {
            restored.world.snapshot(&mut bytes).unwrap();
        }
        assert_eq!(restored.world.restore(bytes).unwrap(), []);
        steady.tick();
        restored.tick();
    }
    for (restored, steady) in restored.events.iter().zip(&steady.events) {
        assert_eq!(restored, steady);
    }
    assert!(restored.events == steady.events && restored.commands == steady.commands);
}

#[test]
fn another_releases_log_plays_on_past_a_difference_and_this_ones_stops_there() {
    let mut host = mid_action();
    host.world.start_input_log().unwrap();
    let start = host.world.take_input_log().unwrap();
    host.run(2.0);
    let calls = host.world.finish_input_log().unwrap();
    let text = fortress::ASSETS.replace("wait: 0.3, set", "wait: 0.5, set");
    let loader = foeman::AssetLoader::new().registry(fortress::registry());
    let patched = loader.text("assets.yaml", &text).load().unwrap();
    let play = |release: &str| {
        let mut sections = Kind::INPUT_LOG.open(&start).unwrap();
        let start = LogStart {
            release: release.into(),
            ..sections.require().unwrap()
        };
        sections.put(&start).unwrap();
        let bytes = [Kind::INPUT_LOG.store(&sections).unwrap(), calls.clone()].concat();
        let log = InputLog::open(&bytes).unwrap();
        log.replay(
            &mut log.world(&patched).unwrap().build().unwrap(),
            &(),
            |_| {},
        )
        .unwrap()
    };
    let (own, other) = (play(env!("CARGO_PKG_VERSION")), play("0.0.9"));
    assert!(own.ticks < 10 && own.first_difference.is_some());
    assert_eq!(
        (other.ticks, other.first_difference),
        (40, own.first_difference)
    );
}
