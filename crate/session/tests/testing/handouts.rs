use skulk_session::exercise::handout;

#[test]
fn hidden_items_go_with_the_comments_about_them() {
    let source = r#"// Week 3.

hidden fact secret = 1
// Yours.
editable action a {} // start here

// The secret ones.

// A secret.
hidden test "secret" { plan a == [a] } // secret too

// hidden test "old secret" {
// }
// Shown.
fact x = 1

// Part two.

test "shown" { plan a == [a] }
hidden test "last secret" {}
// A last secret word.
"#;
    let expected = "// Week 3.\n\n// Yours.\neditable action a {} // start here\n\nfact x = 1\n\n\
                    // Part two.\n\ntest \"shown\" { plan a == [a] }\n";
    for line_end in ["\n", "\r\n", "\r"] {
        assert_eq!(handout(&source.replace('\n', line_end)), expected.replace('\n', line_end));
    }
    assert_eq!(handout(expected), expected);
    assert_eq!(
        handout("fact x = 1 // one\nhidden fact y = 2 fact z = 3"),
        "fact x = 1 // one\nfact z = 3"
    );
}

#[test]
fn a_hidden_test_that_is_being_typed_does_not_leak() {
    let (before, after) = ("fact x = 1\n", "\nfact y = 2\n");
    let test = "hidden test \"secret\" {\n  rules { secret = 1 }\n  given secret\n  level \"\"\"\n  #secret#\n  \"\"\"\n  expect secret\n}";
    for at in "hidden".len()..test.len() {
        let cut = format!("{before}{}{after}", &test[..at]);
        let gap = format!("{before}{}{}{after}", &test[..at], &test[at + 1..]);
        for source in [cut, gap] {
            let shown = handout(&source);
            assert!(
                shown.starts_with("fact x = 1") && !shown.contains("ecre"),
                "{source}\n---\n{shown}"
            );
        }
    }
}
