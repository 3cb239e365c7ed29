use foeman_arena::{Arena, Scene};

fn error_of(rest: &str) -> String {
    let text = format!(
        "version: 1\nscene: bad\n{rest}\n---\nversion: 1\narchetype: orc\ntree: t\n---\nversion: 1\ntree: t\nblackboard: {{ rage: int }}\nroot: idle"
    );
    Scene::from_text(&text).unwrap_err().to_string()
}

#[test]
fn a_mistake_is_reported_with_its_place_and_cause() {
    let cases = [
        (
            "actors: [{ name: a, archetype: ork }]",
            "did you mean `orc`",
        ),
        (
            "actors: [{ name: a }, { name: a }]",
            "a second actor is named `a`",
        ),
        ("actors: [{ name: a, at: [0, .nan, 0] }]", "number"),
        ("actors: [{ name: a, count: 4000000000 }]", "at most 200000"),
        (
            "actors: [{ name: a, archetype: orc, keys: { rag: 1 } }]",
            "did you mean `rage`",
        ),
        (
            "actors: [{ name: a, archetype: orc, keys: { rage: much } }]",
            "much",
        ),
        (
            "actors: [{ name: a, plan: [fight: { with: axe }] }]",
            "unknown ability `axe`",
        ),
        (
            "script: [{ at: 1, do: { kill: nobody } }]",
            "unknown actor `nobody`",
        ),
        (
            "script: [{ at: 1, do: { damage: { who: '*', amount: -1 } } }]",
            "-1",
        ),
        ("expect: [never: { event: hti }]", "did you mean `hit`"),
        (
            "expect: [never: { event: hit, damag: 3 }]",
            "did you mean `damage`",
        ),
        (
            "expect: [{ first: { event: hit } }]",
            "`first` needs `before`",
        ),
        ("rate: 0", "from 1 to 1000"),
        ("level: nowhere.yaml", "nowhere.yaml"),
        ("stand_ins: { game.howl: { result: success } }", "game.howl"),
    ];
    for (rest, cause) in cases {
        let error = error_of(rest);
        assert!(
            error.starts_with("<text>:3:") && error.contains(cause),
            "{rest}\n{error}"
        );
    }
}

#[test]
fn an_actor_far_from_the_ground_is_refused() {
    let scene =
        Scene::from_text("version: 1\nscene: bad\nactors: [{ name: a, at: [50, 0, 0] }]").unwrap();
    let error = Arena::builder(&scene)
        .level(foeman::Level::from_tiles(["..", ".."]).unwrap())
        .start()
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with("<text>:3:") && error.contains("no ground"),
        "{error}"
    );
}

#[test]
fn a_deed_that_cannot_be_done_ends_the_run_and_names_its_line() {
    let scene = Scene::from_text(
        "version: 1\nscene: bad\nactors: [{ name: a }]\nscript: [{ at: 1, do: { pause: a } }]",
    )
    .unwrap();
    let error = Arena::builder(&scene)
        .start()
        .unwrap()
        .play_to_end()
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with("<text>:4:") && error.contains("not an agent"),
        "{error}"
    );
}
