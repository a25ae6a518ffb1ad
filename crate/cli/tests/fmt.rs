//! `skulk fmt`, on real files.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

const UNTIDY: &str = "// é\naction a{\ndo wait( 1 )}";
const TIDY: &str = "// é\naction a {\n  do wait(1)\n}\n";

/// The exit status, standard output and standard error.
fn fmt(folder: &Path, args: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_skulk"));
    command.current_dir(folder).arg("fmt").args(args);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn check_lists_the_untidy_files_and_changes_none() {
    let folder = folder(&[("a", UNTIDY.as_bytes()), ("b", TIDY.as_bytes())]);
    assert_eq!(fmt(folder.path(), &["--check", "a", "b"], ""), (1, "a\n".into(), String::new()));
    assert_eq!(read(&folder, "a"), UNTIDY);
    assert_eq!(fmt(folder.path(), &["a", "b"], ""), (0, String::new(), String::new()));
    assert_eq!(read(&folder, "a"), TIDY);
    assert_eq!(fmt(folder.path(), &["--check", "a", "b"], "").0, 0);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2, "no temporary file is left");
}

#[test]
fn a_dash_formats_standard_input() {
    let folder = folder(&[]);
    assert_eq!(fmt(folder.path(), &["-"], UNTIDY), (0, TIDY.into(), String::new()));
    assert_eq!(fmt(folder.path(), &["-"], TIDY).1, TIDY);
    assert_eq!(fmt(folder.path(), &["--check", "-"], UNTIDY).0, 1);
    assert_eq!(fmt(folder.path(), &["--check", "-"], TIDY), (0, String::new(), String::new()));
    let (status, out, _) = fmt(folder.path(), &["-"], "action {");
    assert_eq!((status, out.as_str()), (2, ""));
}

#[test]
fn a_bad_file_is_left_alone_and_the_others_are_still_formatted() {
    let folder = folder(&[("bad", b"action  a{ when x }"), ("good", UNTIDY.as_bytes())]);
    let (status, _, errors) = fmt(folder.path(), &["bad", "gone", ".", "good"], "");
    assert_eq!(status, 2);
    for part in ["bad:1:17", "bad is left alone", "cannot read gone", ". has no .skulk file"] {
        assert!(errors.contains(part), "{errors}");
    }
    assert_eq!(read(&folder, "bad"), "action  a{ when x }");
    assert_eq!(read(&folder, "good"), TIDY);
}

#[test]
fn a_file_keeps_its_encoding_and_its_line_ends() {
    let encodings: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.chars().map(|c| c as u8).collect(),
    ];
    for encode in encodings {
        let folder = folder(&[("a", &encode(UNTIDY))]);
        assert_eq!(fmt(folder.path(), &["a"], "").0, 0);
        assert_eq!(fs::read(folder.path().join("a")).unwrap(), encode(TIDY));
    }
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept_and_a_tidy_file_is_not_rewritten() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

    let folder = folder(&[("real", UNTIDY.as_bytes()), ("locked", UNTIDY.as_bytes())]);
    let path = |name| folder.path().join(name);
    symlink("real", path("link")).unwrap();
    fs::set_permissions(path("real"), fs::Permissions::from_mode(0o754)).unwrap();
    fs::set_permissions(path("locked"), fs::Permissions::from_mode(0o444)).unwrap();

    assert_eq!(fmt(folder.path(), &["link"], "").0, 0);
    assert!(path("link").is_symlink());
    assert_eq!(read(&folder, "real"), TIDY);
    let written = path("real").metadata().unwrap();
    assert_eq!(written.mode() & 0o777, 0o754);
    fmt(folder.path(), &["real"], "");
    assert_eq!(path("real").metadata().unwrap().ino(), written.ino());

    let (status, _, errors) = fmt(folder.path(), &["locked"], "");
    assert!(status == 2 && errors.contains("read-only"), "{errors}");
    assert_eq!(read(&folder, "locked"), UNTIDY);
}
