use crate::rig::{Rig, load, text};
use bonsai_bt::Behavior::{self, *};
use foeman_bt::{NodeBuilder, NodeRegistry};
use foeman_core::load::{Diagnostics, Source};
use foeman_import::{Imported, Importer};

fn import(json: &str) -> Result<Imported, Diagnostics> {
    Importer::new().source(&Source::new("Guard Dog.json", json))
}

#[derive(serde::Serialize)]
enum Act {
    LookAround,
    Say(&'static str),
    MoveTo(f32, f32),
    Bite {
        damage: f32,
        times: u32,
        target: Option<&'static str>,
    },
}

#[test]
fn actions_become_declared_tasks_with_their_fields() {
    let behavior = Sequence(vec![
        Action(Act::LookAround),
        Action(Act::Say("$5")),
        Action(Act::MoveTo(1.0, 2.5)),
        Action(Act::Bite {
            damage: 0.5,
            times: 2,
            target: None,
        }),
        Action(Act::Bite {
            damage: 3.0,
            times: 1,
            target: Some("leg"),
        }),
    ]);
    let imported = import(&serde_json::to_string(&behavior).unwrap()).unwrap();
    assert_eq!(imported.main_tree(), Some("guard_dog"));
    assert!(load(&imported, NodeRegistry::<()>::new()).1.is_empty());
    let written = text(&imported);
    for expected in [
        "- game.look_around\n",
        "value: \"$$5\"",
        "value: [1.0, 2.5]",
        "times: { type: int }",
        "\"leg\"",
    ] {
        assert!(written.contains(expected), "{expected}\n{written}");
    }
    assert!(text(&import(r#"{"Action": 7}"#).unwrap()).contains("game.action: { value: 7 }"));
}

#[test]
fn composites_without_children_end_as_they_do_in_bonsai() {
    for (variant, expected) in [
        ("WhenAll", "Success"),
        ("WhenAny", "Failure"),
        ("After", "Success"),
        ("Race", ""),
    ] {
        assert_eq!(
            Rig::of(&import(&format!("{{\"{variant}\": []}}")).unwrap()).run(3),
            expected
        );
    }
}

#[test]
fn a_child_that_bonsai_would_restart_keeps_running_and_gets_a_warning() {
    let imported =
        import("{\"MemorylessSequence\": [{\"Action\": \"Ok0\"},\n{\"Wait\": 0.15}]}").unwrap();
    assert!(
        imported
            .warnings()
            .to_string()
            .starts_with("Guard Dog.json:2:1: warning: bonsai-bt starts this afresh")
    );
    assert_eq!(Rig::of(&imported).run(9), "Ok0 Ok0 Ok0 Success");
    let imported = import(r#"{"WhileAll": [{"Wait": 1}, [{"Action": "Ok1"}]]}"#).unwrap();
    assert!(
        imported
            .warnings()
            .to_string()
            .contains("resumes this condition")
    );
}

#[test]
fn time_that_is_left_over_is_not_carried_to_the_next_node() {
    let mut rig = Rig::of(&import(r#"{"Sequence": [{"Wait": 0.04}, {"Wait": 0.04}]}"#).unwrap());
    assert_eq!([rig.run(2), rig.run(1)], ["", "Success"]);
}

#[test]
fn bad_input_is_refused() {
    let deep = format!(
        "{}\"WaitForever\"{}",
        "{\"Invert\":".repeat(70),
        "}".repeat(70)
    );
    for (json, expected) in [
        ("[1]", "expected a bonsai-bt behavior"),
        (r#"{"If": ["WaitForever"]}"#, "`If` takes a list of 3 items"),
        (r#"{"While": ["WaitForever", []]}"#, "is empty"),
        (r#"{"Wait": -1}"#, "json:1:10: error"),
        (r#"{"Sequence": ["#, "json:1:"),
        (&deep, "at most 60 deep"),
    ] {
        let report = import(json).unwrap_err().to_string();
        assert!(report.contains(expected), "{report}");
    }
    let deep = (0..70).fold(Behavior::<()>::WaitForever, |inner, _| Invert(inner.into()));
    assert!(Importer::behavior("deep", &deep, |()| NodeBuilder::new("idle", ())).is_err());
}
