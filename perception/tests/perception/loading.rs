use crate::rig::senses;
use foeman_core::load::{Description, Diagnostics};
use foeman_perception::{SenseRegistry, Senses, SensesDef, ThreatDef};
use foeman_space::Capability;
use serde_json::json;

fn errors(text: &str) -> Diagnostics {
    Senses::from_text(text, &SenseRegistry::default()).unwrap_err()
}

#[test]
fn a_mistake_is_reported_with_its_place_and_cause() {
    for (line, place, cause) in [
        ("sigth:", "2:3", "did you mean `sight`?"),
        ("awarenes:", "2:3", "did you mean `awareness`?"),
        ("sight: { raduis: 3 }", "2:12", "did you mean `radius`?"),
        ("sight: { memroy: 3 }", "2:12", "did you mean `memory`?"),
        ("sight: { radius: -3 }", "2:20", "a number above 0"),
        (
            "sight: { lose_radius: 3 }",
            "2:25",
            "less than `radius` (15)",
        ),
        ("sight: { half_angle: 200 }", "2:24", "from 0 to 180"),
        ("sight: { layers: [32] }", "2:21", "from 0 to 31"),
        ("sight: { detects: enemy }", "2:21", "hostile"),
        ("sight: 12", "2:10", "expected a map"),
        ("touch: { range: 1 }", "2:12", "unknown field `range`"),
        ("awareness: { aware: 0.2 }", "2:14", "above `aware`"),
        ("prediction: -1", "2:15", "0 seconds or more"),
        ("touch:\nthreat: { margin: 0.1 }", "3:19", "1 or more"),
    ] {
        let report = errors(&format!("senses:\n  {line}")).to_string();
        assert!(
            report.starts_with(&format!("senses:{place}:")) && report.contains(cause),
            "{report}"
        );
    }
}

#[test]
fn every_mistake_is_reported_in_one_run() {
    let text = "senses: { sight: { radius: x, weight: -1 }, nose: }\nthreat: { margin: 0 }";
    assert_eq!(errors(text).errors().count(), 4);
}

#[test]
fn senses_say_what_they_need_of_the_level() {
    let needs = |text| [Capability::Rays, Capability::Paths].map(|it| senses(text).needs(it));
    assert_eq!(needs("senses: { sight: true, hearing: }"), [true, false]);
    assert_eq!(
        needs("senses: { sight: { line_of_sight: false }, hearing: { along_navmesh: true } }"),
        [false, true]
    );
}

#[test]
fn senses_can_be_put_together_in_code() {
    let def = SensesDef::default()
        .with("sight", &json!({ "radius": 3 }))
        .with("touch", &json!(true));
    let (registry, threat) = (SenseRegistry::default(), ThreatDef::default());
    let built =
        Senses::compile(&def, Some(&threat), &registry, &mut Diagnostics::default()).unwrap();
    assert!(built.names().eq(&["sight", "threat", "touch"]) && built.has_threat_table());
}

#[test]
fn the_schema_describes_every_field_and_gives_its_default() {
    let schema = Description::schema_of::<SensesDef>();
    for (name, sense) in schema["properties"].as_object().unwrap() {
        assert!(sense["description"].is_string(), "{name}");
        for (field, described) in sense["properties"].as_object().into_iter().flatten() {
            assert!(described["description"].is_string(), "{name}.{field}");
        }
    }
    let sight = &schema["properties"]["sight"]["properties"];
    assert_eq!(sight["half_angle"]["default"], 60.0);
    assert_eq!(sight["detects"]["default"], json!(["hostile", "neutral"]));
}
