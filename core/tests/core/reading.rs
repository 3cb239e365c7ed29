use foeman_core::load::*;
use foeman_core::{Curve, Name, Route, Seconds, Vec3};
use serde::Deserialize;
use serde::de::DeserializeOwned;

#[derive(Debug, Default, Deserialize, PartialEq)]
#[serde(default)]
struct Sample {
    name: Option<Name>,
    condition: String,
    chance: Share,
    delay: Seconds,
    at: Vec3,
    curve: Curve,
    parts: Vec<Part>,
    route: Option<Route>,
}

#[derive(Debug, Deserialize, PartialEq)]
struct Part {
    radius: f32,
}

fn read_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Diagnostics> {
    let mut diagnostics = Diagnostics::default();
    let roots = Node::parse(&Source::from_bytes("a.yaml", bytes)?, &mut diagnostics);
    let value = roots.first().and_then(|root| root.read(&mut diagnostics));
    diagnostics.into_result(value)
}

fn read(text: &str) -> Result<Sample, Diagnostics> {
    read_bytes(text.as_bytes())
}

fn errors(text: &str) -> Vec<String> {
    let found = read(text).unwrap_err();
    found
        .iter()
        .map(|d| format!("{} {}", d.span(), d.message()))
        .collect()
}

#[test]
fn one_load_reports_every_error_with_its_place() {
    let text = "chance: 1.5\ndelay: -1\nat: [1, x, 3]\nparts:\n  - raduis: 1\n  - {}\n  - radius: big\ncurve: sqare\n";
    assert_eq!(
        errors(text),
        [
            "a.yaml:1:9 expected a number from 0 to 1, found 1.5",
            "a.yaml:2:8 a time must be 0 seconds or more, not -1",
            "a.yaml:3:9 expected a number, found `x`",
            "a.yaml:5:5 unknown field `raduis`",
            "a.yaml:6:5 `radius` is missing",
            "a.yaml:7:13 expected a number, found `big`",
            "a.yaml:8:8 unknown value `sqare`",
        ]
    );
    assert!(
        read(text)
            .unwrap_err()
            .to_string()
            .contains("did you mean `square`?")
    );
}

#[test]
fn words_that_yaml_would_retype_stay_names() {
    for word in ["no", "on", "1e3", "true", "0x10", "1.10"] {
        assert_eq!(read(&format!("name: {word}")).unwrap().name.unwrap(), word);
    }
}

#[test]
fn a_leading_bang_is_refused_with_advice() {
    for text in [
        "condition: !armed && alive",
        "condition: !armed",
        "condition: ! armed",
        "condition: !(a || b)",
    ] {
        let report = read(text).unwrap_err().to_string();
        assert!(report.contains("write `not`"), "{text}: {report}");
    }
    assert_eq!(
        read("condition: '!armed && alive'").unwrap().condition,
        "!armed && alive"
    );
}

#[test]
fn numbers_that_are_not_finite_are_refused() {
    for number in ["nan", ".nan", "inf", "1e39"] {
        assert_eq!(
            errors(&format!("at: [0, {number}, 0]")).len(),
            1,
            "{number}"
        );
    }
}

#[test]
fn a_key_given_twice_is_an_error() {
    assert_eq!(
        errors("delay: 1\ndelay: 2"),
        ["a.yaml:2:1 `delay` is given twice"]
    );
}

#[test]
fn json_reads_like_yaml() {
    let json = "{\n\t\"name\":\"gr\\u00fcn \\ud83d\\ude00\\/\",\n\t\"route\": [[1,2,3]],\n\t\"parts\": [{\"radius\":1e0}]\n}";
    assert_eq!(
        read(json).unwrap(),
        read("name: grün 😀/\nroute: {points: [[1, 2, 3]]}\nparts: [radius: 1]").unwrap()
    );
}

#[test]
fn every_usual_encoding_gives_the_same_result() {
    let text = "name: café\r\ncondition: >\r\n  a\r\n  b\r\n\r\n";
    let clean = read(&text.replace('\r', "")).unwrap();
    let marked = format!("\u{feff}{text}");
    let encodings: [Vec<u8>; 5] = [
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.chars().map(|c| c as u8).collect(),
    ];
    for bytes in encodings {
        assert_eq!(read_bytes::<Sample>(&bytes).unwrap(), clean);
    }
}

#[test]
fn columns_count_characters() {
    assert_eq!(
        errors("{name: ééé, delay: x}"),
        ["a.yaml:1:20 expected a number, found `x`"]
    );
}

#[test]
fn a_no_break_space_is_named() {
    let mut diagnostics = Diagnostics::default();
    Node::parse(
        &Source::new("a", "version:\u{a0}1\ntree: t"),
        &mut diagnostics,
    );
    assert!(
        diagnostics
            .to_string()
            .contains("line 1 has a no-break space")
    );
}

#[test]
fn aliases_and_merges_work() {
    let sample =
        read("parts:\n  - &big {radius: 9}\n  - *big\n  - <<: *big\n  - {<<: *big, radius: 1}")
            .unwrap();
    assert_eq!(
        sample
            .parts
            .iter()
            .map(|part| part.radius)
            .collect::<Vec<_>>(),
        [9.0, 9.0, 9.0, 1.0]
    );
}

#[test]
fn files_past_the_limits_are_refused() {
    let mut bomb = String::from("k0: &k0 [x, x, x, x]\n");
    for level in 1..30 {
        let below = format!("*k{}, ", level - 1).repeat(4);
        bomb += &format!("k{level}: &k{level} [{below}]\n");
    }
    assert!(errors(&bomb)[0].contains("more than 1000000 values"));
    let wordy = format!(
        "a: &a [{}]\nb: [{}]",
        "x".repeat(10_000),
        "*a, ".repeat(1000)
    );
    assert!(errors(&wordy)[0].contains("aliases repeat more than 8 MiB"));
    assert!(
        errors(&format!("{}{}", "[".repeat(200), "]".repeat(200)))[0]
            .contains("nest more than 128")
    );
    assert!(errors(&"#".repeat(Source::MAX_BYTES + 1))[0].contains("larger than 8 MiB"));
}
