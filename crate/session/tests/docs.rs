//! The manual's sources are real ones.

use std::fs;
use std::path::Path;

#[test]
fn every_skulk_snippet_compiles_cleanly() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut snippets = 0;
    for page in pages
        .chain([root.join("README.md")])
        .filter(|path| path.extension().is_some_and(|e| e == "md"))
    {
        for block in fs::read_to_string(&page).unwrap().split("```skulk\n").skip(1) {
            assert_eq!(
                skulk_htn::check(block.split("```").next().unwrap()),
                [],
                "{}",
                page.display()
            );
            snippets += 1;
        }
    }
    assert!(snippets >= 2);
}
