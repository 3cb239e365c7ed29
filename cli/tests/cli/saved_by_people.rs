//! Every text reader, given its files as editors and exporters save them.

use crate::sandbox::Sandbox;
use std::fs;

const SCENE: &str = "version: 1
scene: café
seconds: 4
level: levels/cour.yaml
assets: [minds/garde.yaml]
actors: [{ name: Zoë, archetype: garde, at: [2, 0, 2] }]
";
const MIND: &str = "# Écrit à la main.
version: 1
archetype: garde
tree: ronde
---
version: 1
tree: ronde
root:
  sequence:
    - log: déjà vu
    - move_to: [6, 0, 5]
";
const LEVEL: &str = "version: 1\nlevel: cour\ngeometry: mesh/cour.obj\n";
const OBJ: &str = "# Exporté\nmtllib lost.mtl\no Cour pavée\nv 0 0 0\nv 0 0 9\nv 9 0 9 # corner\nv 9 0 0\n\
                   vn 0 1 0\nusemtl stone\ns off\nf -4//1 -3//1 -2//1 -1//1\n";
const GLTF: &str = r#"{
  "asset": { "version": "2.0", "generator": "Modèle" },
  "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
  "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
  "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
  "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
  "buffers": [{ "byteLength": 36, "uri": "mesh/cour.bin" }]
}
"#;
const XML: &str = r#"<root BTCPP_format="4" main_tree_to_execute="Main">
  <include path="mesh/more.xml"/>
  <BehaviorTree ID="Main">
    <Sequence name="entrée"><SubTree ID="More"/><Say text="allô"/></Sequence>
  </BehaviorTree>
</root>
"#;
const INCLUDED: &str =
    "<root BTCPP_format=\"4\">\n<BehaviorTree ID=\"More\"><Wave/></BehaviorTree>\n</root>\n";
const BONSAI: &str = "{\n  \"Sequence\": [{\"Action\": {\"Say\": \"allô\"}}, {\"Wait\": 1.5}]\n}\n";
const PAIRS: &str = "sx,sy,sz,ex,ey,ez,note\n2,0,2,4,0,3,côté\n2,1,2,2,-1,2,\n";

const FILES: [(&str, &str); 9] = [
    ("scene.yaml", SCENE),
    ("minds/garde.yaml", MIND),
    ("levels/cour.yaml", LEVEL),
    ("levels/mesh/cour.obj", OBJ),
    ("levels/cour.gltf", GLTF),
    ("levels/main.xml", XML),
    ("levels/mesh/more.xml", INCLUDED),
    ("dog.json", BONSAI),
    ("pairs.csv", PAIRS),
];

/// All that the readers make of the files, when each is saved by `save`.
fn results(save: impl Fn(&str, &str) -> Vec<u8>) -> Vec<String> {
    let sandbox = Sandbox::with(&[]);
    for (name, text) in FILES {
        fs::create_dir_all(sandbox.path().join(name).parent().unwrap()).unwrap();
        sandbox.write(name, save(name, text));
    }
    let corners = [0f32, 0., 0., 0., 0., 9., 9., 0., 0.].map(f32::to_le_bytes);
    sandbox.write("levels/mesh/cour.bin", corners.as_flattened());
    for arguments in [
        "run scene.yaml --events events",
        "import levels/main.xml --out out",
        "import dog.json --out dog",
    ] {
        sandbox.run(arguments).text();
    }
    let written = ["events", "out/main.yaml", "dog/dog.yaml"].map(|file| sandbox.read(file));
    let printed = [
        "path --navmesh levels/mesh/cour.obj",
        "trace --level levels/cour.gltf",
    ]
    .map(|command| sandbox.run(&format!("{command} --pairs pairs.csv")).text());
    [&written[..], &printed].concat()
}

fn clean() -> Vec<String> {
    results(|_, text| text.into())
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn encodings_and_line_endings_change_nothing() {
    type Save = fn(&str) -> Vec<u8>;
    let ways: [(&str, Save); 9] = [
        ("a BOM", |text| format!("\u{feff}{text}").into()),
        ("CRLF", |text| text.replace('\n', "\r\n").into()),
        ("CR", |text| text.replace('\n', "\r").into()),
        ("UTF-16", |text| {
            utf16(
                &format!("\u{feff}{}", text.replace('\n', "\r\n")),
                u16::to_le_bytes,
            )
        }),
        ("big-endian UTF-16", |text| {
            utf16(&format!("\u{feff}{text}"), u16::to_be_bytes)
        }),
        ("UTF-16 with no BOM", |text| utf16(text, u16::to_le_bytes)),
        ("Windows-1252", |text| {
            text.chars().map(|letter| letter as u8).collect()
        }),
        ("trailing blanks", |text| {
            (text.replace('\n', " \t\n") + "\n \n\n").into()
        }),
        ("no last newline", |text| text.trim_end().into()),
    ];
    let clean = clean();
    assert!(clean[0].contains("déjà vu") && clean[0].contains("Zoë"));
    assert!(clean[1].contains("allô") && clean[2].contains("allô"));
    for (way, save) in ways {
        println!("{way}");
        assert_eq!(results(|_, text| save(text)), clean);
    }
}

#[test]
fn tabs_may_stand_for_spaces_wherever_the_format_allows() {
    let with_tabs = results(|name, text| match name.rsplit('.').next() {
        Some("yaml") => text
            .replace(", ", ",\t")
            .replace("version: ", "version:\t")
            .into(),
        Some("csv") => text.replace(',', "\t").into(),
        _ => text.replace(' ', "\t").into(),
    });
    assert_eq!(with_tabs, clean());
}

#[test]
fn paths_written_on_windows_find_their_files() {
    let respelt = results(|name, text| {
        let separator = if name.ends_with("gltf") { r"\\" } else { r"\" };
        let folders = ["levels", "minds", "mesh"].iter();
        let text = folders.fold(text.to_owned(), |text, folder| {
            text.replace(&format!("{folder}/"), &(folder.to_uppercase() + separator))
        });
        text.replace("cour.obj", "Cour.OBJ").into()
    });
    assert_eq!(respelt, clean());
}
