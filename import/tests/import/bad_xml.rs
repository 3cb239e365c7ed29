use crate::rig::{assert_refused, import, xml};

#[test]
fn a_faulty_node_is_refused_at_its_line() {
    for (root, expected) in [
        (
            "<Sequence/>",
            "tree.xml:2:2: error: `Sequence` takes 1 or more children, but has 0",
        ),
        (
            "<Inverter><A/><B/></Inverter>",
            "takes one child, but has 2",
        ),
        ("<Repeat><A/></Repeat>", "`Repeat` needs `num_cycles`"),
        (
            "<Sleep msec='soon'/>",
            "tree.xml:2:14: error: `msec` must be a whole number",
        ),
        ("<Sleep msec='-5'/>", "tree.xml:2:14: error"),
        (
            "<Parallel success_count='3'><A/></Parallel>",
            "out of range",
        ),
        ("<Script code='x := (1'/>", "a `)` is missing"),
        ("<Script code='{code}'/>", "read from a key"),
        ("<A _skipIf='x := 1'/>", "assign nothing"),
        ("<A _skipIf=\"'a' > 'b'\"/>", "tree.xml:2:"),
        ("<Action/>", "`Action` needs `ID`"),
        (
            "<SubTree ID='Main'/>",
            "subtrees form a cycle: Main -> Main",
        ),
        ("<A/><B/>", "one root node"),
        ("<A x='1' x='2'/>", "tree.xml:2:2: error: a bad attribute"),
        (
            "<Sequence><A/>",
            "tree.xml:3:1: error: this is not valid XML",
        ),
    ] {
        assert_refused(&xml(root, ""), expected);
    }
}

#[test]
fn a_faulty_file_is_refused() {
    assert_refused(" ", "the file is empty");
    assert_refused("<html/>", "starts with `<root>`");
    assert_refused("<root/>", "no `BehaviorTree`");
    assert_refused("<root>", "`root` is never closed");
    assert_refused("<root BTCPP_format='5'/>", "formats 3 and 4");
    assert_refused(
        &xml("<A/>", "<include path='none.xml'/>"),
        "there is no file none.xml",
    );
    assert_refused(
        &xml("<A/>", "<BehaviorTree ID='Main'><A/></BehaviorTree>"),
        "a second tree",
    );
    assert_refused(
        &xml("<A/>", "").replacen("Main", "Mian", 1),
        "did you mean `Main`?",
    );
}

#[test]
fn limits_are_stated() {
    let nested = |depth| {
        format!(
            "{}<A/>{}",
            "<Sequence>".repeat(depth),
            "</Sequence>".repeat(depth)
        )
    };
    assert!(import(&xml(&nested(59), "")).is_ok());
    assert_refused(&xml(&nested(50_000), ""), "at most 60 deep");
    assert_refused(
        &xml(
            &format!("<Sequence>{}</Sequence>", "<A/>".repeat(100_000)),
            "",
        ),
        "at most 100000 elements",
    );
    assert_refused(
        &xml(&format!("<A _while='{}a'/>", "!".repeat(99)), ""),
        "at most 32 deep",
    );
    assert_refused(
        &xml(&format!("<A _while='{}a'/>", "a + ".repeat(999)), ""),
        "at most 400 words",
    );
    let tree = |index: u32| {
        format!(
            "<BehaviorTree ID='T{index}'><Sequence>{}</Sequence></BehaviorTree>",
            format!("<SubTree ID='T{}'/>", index + 1).repeat(200)
        )
    };
    assert_refused(
        &xml("<SubTree ID='T0'/>", &[tree(0), tree(1)].concat()),
        "more than 20000",
    );
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    let whole = xml(
        "<Fallback name='é'><A x='{y}' _while='a &amp;&amp; é'/><!-- é --><B>é&lt;</B></Fallback>",
        "",
    );
    for (end, _) in whole.char_indices() {
        assert!(import(&whole[..end]).is_err(), "{}", &whole[..end]);
    }
}
