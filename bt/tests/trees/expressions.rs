use crate::rig::*;
use foeman_bt::Value;
use foeman_core::Vec3;

fn holds(condition: &str) -> bool {
    let mut rig = Rig::once(&format!("condition: \"{condition}\""));
    rig.set("a", true)
        .set("n", 7)
        .set("word", "calm")
        .set("spot", Vec3::X)
        .tick();
    rig.succeeded()
}

#[test]
fn operators_have_their_usual_meaning_and_precedence() {
    for condition in [
        "1 + 2 * 3 == n",
        "(1 + 2) * 3 == 9",
        "10 - 2 - 1 == n",
        "n / 2 == 3.5",
        "n % 4 == 3",
        "-n < -6.5",
        "2 - -1 == 3",
        "1e3 == 1000",
        "1.5e-1 < .2",
        "n >= 7 and n <= 7.0 and n != 8",
        "a or b and false",
        "a && !b || false",
        "not n == 8",
        "!b == a",
        "not not a",
        "(b ? 1 : a ? 2 : 3) == 2",
        "state == calm",
        "angry != state",
        "state == 'calm'",
        "word == 'calm'",
        "word == state",
        "$n == n",
        "spot * 2 + [0, 1, 0] == [2, 1, 0]",
        "distance(self, spot) == 0",
        "is_set(n) and not is_set(x)",
        "min(n, 2) + max(1, 2) + abs(-1) == 5",
        "clamp(n, 0, 1) == 1",
        "floor(-0.5) == -1",
        "round(1.5) == 2",
        "count(x) == 0",
        "now() == 0",
        "9223372036854775807 + n == 9223372036854775807",
    ] {
        assert!(holds(condition), "{condition}");
        assert!(!holds(&format!("not ({condition})")), "not {condition}");
    }
}

#[test]
fn a_comparison_with_an_unset_value_is_false() {
    for condition in [
        "x == x",
        "x != 1",
        "x < 1",
        "x >= 1",
        "x + 1 != 0",
        "foe != self",
        "distance(self, foe) >= 0",
        "n / 0 > 0",
        "n % 0 == 0",
        "abs(x) >= 0",
    ] {
        assert!(!holds(condition), "{condition}");
    }
}

#[test]
fn a_ternary_takes_its_meaning_from_the_key_that_it_sets() {
    let mut rig =
        Rig::once("set: \"state = a ? angry : wary; x = b ? 1 : 2.5; foe = a ? self : unset\"");
    rig.tick();
    assert_eq!(
        ["state", "x", "foe"].map(|key| rig.get(key)),
        ["wary".into(), 2.5.into(), Value::Unset]
    );
}

#[test]
fn a_faulty_expression_is_a_load_error_at_its_place() {
    for (condition, expected) in [
        ("a and stat == calm", "5:20: error: unknown key `stat`"),
        ("state == clam", "5:23: error: unknown enum value `clam`"),
        (
            "state == 3",
            "cannot compare enum [calm, wary, angry] with int",
        ),
        ("foe < 3", "cannot compare actor with int"),
        ("a + 1 > 0", "cannot combine bool with int"),
        ("foe", "write `is_set(foe)`"),
        ("n = 1", "write `==` to compare"),
        ("1 < n < 3", "comparisons do not chain"),
        ("x == unset", "`is_set(key)`"),
        ("word == calm", "write 'calm'"),
        ("distanse(self, foe) > 1", "did you mean `distance`?"),
        (
            "distance(self) > 1",
            "it is `distance(a: place, b: place) -> float`",
        ),
        (
            "distance(self, n) > 1",
            "expected place, but `n` has the type int",
        ),
        ("(a or b", "expected `)` at the end"),
        ("n > 1e99", "not a usable number"),
        ("word == 'x", "never closed"),
        ("a ∧ b", "`∧` has no meaning"),
        ("spot == [1, 2]", "three numbers"),
    ] {
        assert_reports(&file(&format!("condition: {condition}")), &[expected]);
    }
    assert_reports(
        &file("set: n = n / 2"),
        &["`floor` or `round` gives an int"],
    );
}

#[test]
fn an_expression_that_is_too_long_or_deep_is_refused() {
    assert_reports(
        &file(&format!("condition: {}a", "a and ".repeat(5000))),
        &["at most 512"],
    );
    assert_reports(
        &file(&format!("condition: {}a", "(".repeat(400))),
        &["at most 32 deep"],
    );
    assert_reports(
        &file(&format!("condition: {}a", "not ".repeat(400))),
        &["at most 32 deep"],
    );
    assert!(holds(&format!("{}1 == 255", "1 + ".repeat(254))));
}

#[test]
fn no_string_of_symbols_makes_the_compiler_panic() {
    let parts = [
        "a", "n", "state", "calm", "é", "(", ")", "[", "]", ",", "-", "!", "not ", "==", "<", "?",
        ":", "'", "$", "1", "e", ".", "min(", "=", "+=", ";", " ", "self", "unset", "*",
    ];
    let (mut rng, registry) = (foeman_core::Rng::new(3), registry());
    let mut loaded = 0;
    for _ in 0..1500 {
        let text: String = (0..1 + rng.below(6))
            .map(|_| parts[rng.below(parts.len())])
            .collect();
        let kind = ["condition", "set", "wait", "log"][rng.below(4)];
        loaded += usize::from(
            !load(&file(&format!("{kind}: \"{text}\"")), &registry)
                .1
                .has_errors(),
        );
    }
    assert!((100..1000).contains(&loaded), "{loaded}");
}
