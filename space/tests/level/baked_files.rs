use crate::support::*;
use foeman_space::*;

const VERSION_1: &[u8] = include_bytes!("samples/yard-1.level");
const YARD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/level/samples/yard.yaml");

fn check_yard(level: &Level) {
    let path = search(
        level,
        between(at(2.0, 0.0, 6.0), at(15.0, 2.0, 6.0)),
        ANYONE,
    );
    assert_eq!(path.links()[0].kind, "ladder");
    let round_the_pond = 10f32.sqrt() + 3.0 + 34f32.sqrt() + 4.0;
    assert_near(path.flat_length(), round_the_pond, 0.3);
    assert_eq!(
        level
            .area(ground(level, at(4.5, 0.0, 6.0)), ANYONE)
            .unwrap(),
        "pond"
    );
    assert!(blocked(level, at(11.0, 1.0, 6.0), at(13.0, 1.0, 6.0)));
}

#[test]
fn a_level_file_bakes_to_the_same_bytes_every_time_and_loads_back() {
    let level = Level::load(YARD).unwrap();
    check_yard(&level);
    let bytes = level.to_baked();
    assert_eq!(bytes, Level::load(YARD).unwrap().to_baked());
    let loaded = Level::from_baked(&bytes).unwrap();
    check_yard(&loaded);
    assert_eq!(loaded.to_baked(), bytes);
}

#[test]
fn a_file_of_version_1_still_loads() {
    check_yard(&Level::from_baked(VERSION_1).unwrap());
}

#[test]
fn spots_come_from_a_level_file_and_stay_in_a_file_of_version_2() {
    let nest = Spot::at(at(15.0, 2.0, 6.0))
        .with_facing(at(-1.0, 0.0, 0.0))
        .with_tag("sniper.nest");
    let mut def = LevelDef::from_file(YARD.replace("yard.yaml", "yard-2.level")).unwrap();
    for level in [Level::load(YARD).unwrap(), def.load().unwrap()] {
        check_yard(&level);
        assert_eq!(level.spots().iter().collect::<Vec<_>>(), [&nest]);
    }
    def.spots.push(Spot::at(at(1.0, 0.0, 1.0)));
    assert_eq!(def.load().unwrap().spots().iter().len(), 2);
    def.spots.push(Spot::at(at(f32::NAN, 0.0, 1.0)));
    assert_refused(
        def.load(),
        "spot 1 has a position or facing that is not a number",
    );
}

#[test]
fn a_cut_off_damaged_or_newer_file_is_refused() {
    for length in 1..VERSION_1.len() {
        assert_refused(Level::from_baked(&VERSION_1[..length]), "cut off");
    }
    for (place, message) in [
        (3, "not a baked level"),
        (9, "line endings"),
        (12, "of version 0"),
        (200, "damaged"),
    ] {
        let mut bytes = VERSION_1.to_vec();
        bytes[place] ^= 1;
        assert_refused(Level::from_baked(&bytes), message);
    }
    let mut newer = VERSION_1.to_vec();
    newer[12] = 99;
    assert_refused(Level::from_baked(&newer), "of version 99");
}

#[test]
fn a_baked_level_cannot_be_scaled_again() {
    let mut def = LevelDef::from_file(YARD.replace("yard.yaml", "yard-1.level")).unwrap();
    check_yard(&def.load().unwrap());
    def.scale = 0.1;
    assert_refused(def.load(), "already has its scale");
}

#[test]
fn a_misspelt_key_in_a_level_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("keep.yaml");
    std::fs::write(&path, "version: 1\nlevel: keep\ngeometri: keep.obj\n").unwrap();
    assert_refused(Level::load(&path), "keep.yaml:3:1");
    assert_refused(Level::load(&path), "did you mean `geometry`?");
}
