//! Exports as course sites make them, from their names and bytes to the marks that go back.

use std::io::{Cursor, Write};

use skulk_grading::class::{Class, File, Options, Roll, Row, grade, reports, shared_base};
use skulk_grading::exercise::Exercise;
use skulk_run::link::Link;
use zip::write::SimpleFileOptions;

const EXERCISE: &str = include_str!("hand-ins/exercise.skulk");
const GOOD: &str = "selector errand { walk  taxi }";
const HALF: &str = "selector errand { walk }";
const WRONG: &str = "selector errand { taxi }";
const SITE: &str = "https://example.org/skulk/";

fn url(source: &str) -> String {
    Link::new(source).to_url(SITE).unwrap()
}

fn zipped<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn of_zip(zip: Vec<u8>) -> Result<Roll, String> {
    let mut class = Class::default();
    class.add_zip(Cursor::new(zip)).map(|()| class.into_roll())
}

fn of_sheet(sheet: &str, files: &[(&str, &str)]) -> Roll {
    let mut class = Class::default();
    class.add_sheet(sheet).unwrap();
    if !files.is_empty() {
        class.add_folder(files.iter().map(|(name, text)| File::new(name, text)).collect()).unwrap();
    }
    class.into_roll()
}

fn rows(roll: &Roll) -> Vec<Row<'_>> {
    let exercise = Exercise::new(EXERCISE).unwrap();
    let options = Options { base: Some(SITE.into()), ..Options::default() };
    let row = |hand_in| Row { hand_in, graded: Some(grade(&exercise, hand_in, &options)) };
    roll.hand_ins.iter().map(row).collect()
}

/// Each student, with the points or with why there are none.
fn marks(roll: &Roll) -> Vec<String> {
    let line = |row: Row| {
        let mark = row.marked().map_or_else(String::from, |it| it.marks.points.to_string());
        format!("{}: {mark}", row.hand_in.title())
    };
    rows(roll).into_iter().map(line).collect()
}

fn marks_of<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Vec<String> {
    marks(&of_zip(zipped(files)).unwrap())
}

#[test]
fn moodle_is_read_flat_or_in_folders() {
    let (link, own) = (url(GOOD), zipped(&[("w/a.skulk", HALF), ("__MACOSX/w/._a.skulk", "\0")]));
    let files: [(&str, &[u8]); 9] = [
        ("top/Zoe\u{308} de la Cruz-Ash_7_assignsubmission_file_/week 3/a.skulk", GOOD.as_ref()),
        ("top/Zoë de la Cruz-Ash_7_assignsubmission_onlinetext_/onlinetext.html", b"<p>Attached"),
        ("top/Flat_Name 2_8_assignsubmission_onlinetext_onlinetext.html", link.as_ref()),
        ("top/Flat_Name 2_8_assignsubmission_file_ann_12_3456_a.skulk", GOOD.as_ref()),
        ("top/Participant_9_assignsubmission_file/mine.zip", &own),
        ("top/Participant_10_assignsubmission_file/x_9_assignsubmission_file/a.skulk", b"?"),
        ("top/Participant_11_assignsubmission_file/answer.docx", b"PK"),
        ("top/.DS_Store", b""),
        ("__MACOSX/top/._Participant_12_assignsubmission_file", b""),
    ];
    let expected = [
        "Flat Name 2 (8): 3",
        "Participant (10): 0",
        "Participant (11): it has no .skulk file and no link, only answer.docx",
        "Participant (9): 1",
        "Zoë de la Cruz-Ash (7): 3",
    ];
    assert_eq!(marks_of(&files), expected);
}

#[test]
fn canvas_is_read_late_again_and_anonymous() {
    let pasted = "<title>W</title><h1>Week 3: A</h1><p>selector&nbsp;errand {</p><p>walk taxi }";
    let files = [
        ("ibáñezana_LATE_11_9001_answer-1.skulk", GOOD),
        ("de_la_cruzbo_12_9002_my_2026_100_answer.skulk", HALF),
        ("de_la_cruzbo_12_9007_my_2026_100_answer-1.skulk", GOOD),
        ("ed_13_9008_week-3.skulk", HALF),
        ("ed_13_9009_week-3-1.skulk", GOOD),
        ("flo_14_9010_part-1.skulk", GOOD),
        ("flo_14_9011_part-2.skulk", HALF),
        ("anon_aB3xZ_9003_work/answer.skulk", HALF),
        ("anon_aB3xZ_9003_work/notes.txt", "Unpacked by the teacher"),
        ("LATE_anon_k9f2q_text.html", pasted),
    ];
    let expected = [
        "anonymous (aB3xZ): 1",
        "anonymous (k9f2q): 3",
        "de_la_cruzbo (12): 3",
        "ed (13): 3",
        "flo (14): it has 2 different answers, and only one can count: part-2.skulk, part-1.skulk",
        "ibáñezana (11): 3",
    ];
    assert_eq!(marks_of(&files), expected);
}

#[test]
fn names_that_only_look_like_canvas_are_one_student_each() {
    for names in [
        ["week_3_2026_ann.skulk", "week_3_2026_bo.skulk"],
        ["week_3_101_ann.skulk", "week_3_102_bo.skulk"],
        ["ann_3_101_a.skulk", "bo_3_102_a.skulk"],
        ["ann.skulk", "bo_3_102_a.skulk"],
    ] {
        assert_eq!(marks_of(&names.map(|name| (name, GOOD))), names.map(|it| format!("{it}: 3")));
    }
}

#[test]
fn blackboard_gives_the_last_attempt_in_any_language() {
    let english = "Name: Zoë (Z) Ash (z_ash)\r\n\r\nSubmission Field:\r\nThere is no student \
                   submission text data for this assignment.\r\n\r\nComments:\r\n\r\nFiles:\r\n";
    let dutch = format!("Naam: Bo Birch (s2)\n\nVeld:\n<p>{}</p>\n\nBestanden:\n", url(HALF));
    let files = [
        ("Week_3_z_ash_attempt_2026-04-21-06-34-13_a.skulk", HALF),
        ("Week_3_z_ash_attempt_2026-04-22-05-00-00.txt", english),
        ("Week_3_z_ash_attempt_2026-04-22-05-00-00_b_1_234_c.skulk", GOOD),
        ("Week_3_s2_poging_2026-04-21-06-34-13.txt", &dutch),
    ];
    assert_eq!(marks_of(&files), ["Bo Birch (s2): 1", "Zoë (Z) Ash (z_ash): 3"]);
}

#[test]
fn a_link_is_found_however_a_page_holds_it() {
    let link = url(GOOD);
    let (start, end) = link.split_at(50);
    let encoded =
        link.replace(':', "%3A").replace('/', "%2F").replace('#', "%23").replace('=', "%3D");
    for page in [
        format!("<p>{start}<br>{end}</p><p>Thanks!</p>"),
        format!("<p>{start}<wbr><span class=\"x\">{end}</span>&nbsp;</p>"),
        format!(
            "<p>{}</p>",
            link.replace('#', "&num;").replace('=', "&#61;").replace('/', "&#x2F;")
        ),
        format!("<a href='{link}'>{start}…</a>"),
        format!("<a href=\"https://gate.example/?url={encoded}&amp;data=1\">mine</a>"),
        format!("Mine is <{link}>."),
        format!("<p>From {} I made {link}</p>", url("editable selector errand {}")),
    ] {
        let names = [1, 2].map(|id| format!("S_{id}_assignsubmission_onlinetext/onlinetext.html"));
        let roll = of_zip(zipped(&[(&names[0], &page), (&names[1], &page)])).unwrap();
        assert_eq!(marks(&roll), ["S (1): 3", "S (2): 3"], "{page}");
        assert_eq!(shared_base(&roll.hand_ins).unwrap().address, SITE, "{page}");
    }
}

#[test]
fn doubt_is_left_to_the_teacher() {
    let (cut, starter) = (&url(GOOD)[..60], "selector errand {}");
    for (first, second, expected) in [
        (GOOD, HALF, "2 different answers, and only one can count: a.skulk, b.skulk"),
        (starter, cut, "b.skulk: the link is cut short"),
        (starter, r"{\rtf1 selector}", "b.skulk: it was saved as rich text"),
        (starter, GOOD, ": 3"),
        (&url(GOOD), "selector errand {\n  walk\n  taxi\n}", ": 3"),
        (starter, "selecter errand {}", ": 0"),
    ] {
        let marks = marks_of(&[
            ("S_1_assignsubmission_file/a.skulk", first),
            ("S_1_assignsubmission_file/b.skulk", second),
        ]);
        assert!(marks[0].contains(expected), "{marks:?}");
    }
}

#[test]
fn a_file_that_is_not_read_is_named_where_it_may_have_cost_points() {
    let beside_a_pdf = |source| {
        let files = [
            ("S_1_assignsubmission_file/a.skulk", source),
            ("S_1_assignsubmission_file/b.pdf", "%PDF"),
        ];
        of_zip(zipped(&files)).unwrap()
    };
    let notes = |source| rows(&beside_a_pdf(source))[0].marked().unwrap().marks.notes.clone();
    assert_eq!(
        marks(&beside_a_pdf("selector errand {}")),
        ["S (1): the handout is unchanged, and b.pdf cannot be read"]
    );
    assert_eq!(notes(HALF), ["only .skulk files and links are read, and not b.pdf"]);
    assert!(notes(GOOD).is_empty());
}

#[test]
fn rows_that_are_taken_for_unknown_headings_are_named() {
    let roll = of_sheet(&format!("Ann,\nAl,will send later\nBo,{}\n", url(GOOD)), &[]);
    assert_eq!(roll.warnings, ["no mark is given for what seem to be headings: `Ann`, `Al`"]);
}

#[test]
fn a_zip_is_bounded_and_a_students_own_costs_only_that_student() {
    let blank = vec![b' '; 5 << 20];
    let bomb = zipped(&["a.txt", "b.txt", "c.txt", "d.txt", "e.txt"].map(|name| (name, &blank)));
    let names = Vec::from_iter((0..=50_000).map(|number| format!("{number}.png")));
    let many = |count: usize| {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let stored =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        names[..count].iter().for_each(|name| zip.start_file(name, stored).unwrap());
        zip.finish().unwrap().into_inner()
    };
    let files = [
        ("a.zip", bomb),
        ("b.zip", many(2_001)),
        ("c.zip", zipped(&[("c.zip", zipped(&[("c.skulk", GOOD)]))])),
        ("d.skulk", blank),
        ("e.zip", b"PK".into()),
        ("f.skulk", GOOD.into()),
    ];
    let expected = [
        "a.zip: it unpacks to more than the limit of 16 MiB",
        "b.zip: it has more than the limit of 2000 files",
        "c.zip: c.zip: it is a zip within a zip",
        "d.skulk: it is larger than the limit of 4 MiB",
        "e.zip: it is not a zip, or is cut short",
        "f.skulk: 3",
    ];
    assert_eq!(marks_of(&files), expected);
    assert_eq!(of_zip(many(50_001)).err().unwrap(), "it has more than the limit of 50000 files");
}

#[test]
fn a_form_gives_the_students_own_name_and_number() {
    for sheet in [
        "Id,Start time,Completion time,Email,Name,Points - Name,Your name,Student ID,Link\n\
         4,1/2/26 9:00,1/2/26 9:05,anonymous,,,Zoë Ash,0101,LINK\n",
        "ID,Start time,Completion time,Email,Name,Phone number,Student number,Link\n\
         4,1/2/26 9:00,1/2/26 9:05,z@example.org,Zoë Ash,555,0101,LINK\n",
        "No,Name,Username,Link,Comments\n1,Zoë Ash,0101,LINK,\n",
        "Partner's name,Partner's student number,Your name,Student number,Link\nBo,7,Zoë Ash,0101,LINK\n",
        "Team name,Reviewer's name,Reviewer's ID,Full name,ID,Link\nReds,Bo,7,Zoë Ash,0101,LINK\n",
        "Id,Email,Name,Name1,ID1,Link\n1,anonymous,,Zoë Ash,0101,LINK\n",
        "Username,Name,ID number,Link\nz@example.org,Zoë Ash,0101,LINK\n",
        "タイムスタンプ,氏名,学籍番号,リンク\n2026/10/05 13:00,Zoë Ash,0101,LINK\n",
        "Tutor,Name (as on the class list),ID,Link\nDr Oak,Zoë Ash,0101,LINK\n",
        "Zoë Ash,0101,LINK\n",
    ] {
        let sheet = sheet.replace("LINK", &url(GOOD));
        assert_eq!(marks_of(&[("Week 3.csv", &sheet)]), ["Zoë Ash (0101): 3"], "{sheet}");
    }
}

#[test]
fn a_sheet_that_a_teacher_has_added_to_names_the_same_students() {
    let form = include_str!("hand-ins/microsoft-forms.csv");
    let (headings, responses) = form.split_once('\n').unwrap();
    for changed in
        [format!("{form}Total,,,,,,306,\n"), format!("{headings}\n,date,date\n{responses}")]
    {
        assert_eq!(marks(&of_sheet(&changed, &[])), marks(&of_sheet(form, &[])));
    }
    let worksheet = include_str!("hand-ins/moodle-blind-worksheet.csv");
    let titled = format!("Week 3\n{}", worksheet.trim_start_matches('\u{feff}'));
    assert_eq!(marks(&of_sheet(&titled, &[]))[0], "Participant 101: 3");
}

#[test]
fn one_student_cannot_choose_where_replay_links_go() {
    let base = |rows: &[(&str, &str)]| {
        let row =
            |(name, site): &(&str, &str)| format!("{name},{}\n", url(GOOD).replace(SITE, site));
        let roll = of_sheet(&rows.iter().map(row).collect::<String>(), &[]);
        shared_base(&roll.hand_ins).map(|base| base.address)
    };
    let (other, with_query) = ("https://example.com/", "https://example.org/skulk/?from=mail");
    assert_eq!(base(&[("Ann", other), ("Ann", other)]), None);
    assert_eq!(base(&[("Ann", other), ("ann", other), ("Bo", SITE)]), None);
    assert_eq!(base(&[("Ann", "file:///skulk.html"), ("Bo", "file:///skulk.html")]), None);
    let rows = [("Ann", other), ("Ann", other), ("Ann", other), ("Bo", SITE), ("Cy", with_query)];
    assert_eq!(base(&rows).as_deref(), Some(SITE));

    let files = [("ann/a.skulk", url(GOOD)), ("ann/b.skulk", url(HALF)), ("bo.skulk", GOOD.into())];
    assert_eq!(shared_base(&of_zip(zipped(&files)).unwrap().hand_ins), None);
}

fn filled(roll: &Roll) -> (Vec<Vec<String>>, Vec<String>) {
    let exercise = Exercise::new(EXERCISE).unwrap();
    let filled = roll.worksheet.as_ref().unwrap().fill(&rows(roll), exercise.tests());
    assert!(filled.csv.starts_with('\u{feff}') && !filled.csv.contains("rides"));
    let records = csv::Reader::from_reader(filled.csv.as_bytes()).into_records();
    (records.map(|row| row.unwrap().iter().map(String::from).collect()).collect(), filled.warnings)
}

#[test]
fn the_worksheet_goes_back_with_only_its_grades_and_feedback_changed() {
    let sheet = format!(
        "Identifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed,\
         Last modified (submission),Online text,Last modified (grade),Feedback comments\n\
         Participant 1,Zoë O'Ash,z@example.org,Submitted,,10.00,Yes,\"Monday, 1:00 PM\",<p>{}</p>,-,\n\
         Participant 2,Bo Birch,b@example.org,Submitted,2.00,10.00,Yes,Monday,See the file,-,\n\
         Participant 3,Cy Cole,c@example.org,No submission,,10.00,Yes,-,,-,\n\
         Participant 4,Di Dale,d@example.org,Submitted,9.00,10.00,Yes,Monday,,-,Well argued\n\
         Participant 5,Ed Elm,e@example.org,Submitted,,10.00,Yes,Monday,,-,\n",
        url(WRONG)
    );
    let files = [
        ("Bo Birch_2_assignsubmission_file/a.skulk", GOOD),
        ("Someone Else_4_assignsubmission_file/a.skulk", GOOD),
        ("Ed Elm_5_assignsubmission_file/<b>.skulk", HALF),
        ("Ed Elm_5_assignsubmission_file/<i>.skulk", ""),
    ];
    let roll = of_sheet(&sheet, &files);
    assert_eq!(roll.warnings, ["Someone Else (4) has no row in the worksheet"]);
    let (rows, warnings) = filled(&roll);
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| &row[4])),
        ["6.67", "10.00", "", "9.00", "3.33"]
    );
    assert_eq!(warnings, ["the grade of Bo Birch (2) was 2.00, and is now 10.00"]);
    assert!(rows[0][10].contains(&format!("<a href=\"{SITE}#v1=")) && rows[0][9] == "-");
    assert_eq!(
        [&rows[0][1], &rows[0][7], &rows[3][10]],
        ["Zoë O'Ash", "Monday, 1:00 PM", "Well argued"]
    );
    assert!(rows[4][10].contains("&lt;b&gt;.skulk was graded"), "{}", rows[4][10]);
}

#[test]
fn a_worksheet_in_another_language_gives_a_groups_mark_to_its_members() {
    let sheet = "ID;Vollständiger Name;Status;Gruppe;Bewertung;Bestwertung;Bewertung kann geändert werden;\
                 Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung);Feedback als Kommentar\n\
                 Teilnehmer/in1;Ann Ash;Abgegeben;Team A;;6,00;Ja;Montag;-;\n\
                 Teilnehmer/in2;Bo Birch;Abgegeben;Team B;;6,00;Ja;Montag;-;\n\
                 Teilnehmer/in3;Cy Cole;Abgegeben;Team A;;6,00;Ja;Montag;-;\n";
    let files = [
        ("Team A_2_assignsubmission_file/a.skulk", GOOD),
        ("Team B_1_assignsubmission_file/a.skulk", HALF),
    ];
    let roll = of_sheet(sheet, &files);
    assert_eq!(marks(&roll), ["Ann Ash (1): 3", "Bo Birch (2): 1", "Cy Cole (3): 3"]);
    assert_eq!(Vec::from_iter(filled(&roll).0.iter().map(|row| &row[4])), ["6,00", "2,00", "6,00"]);
}

#[test]
fn excel_is_told_of_accents() {
    let csv = |name: &str| {
        let roll = of_sheet(&format!("name,link\n{name},{}\n", url(GOOD)), &[]);
        reports::csv(&rows(&roll), Exercise::new(EXERCISE).unwrap().tests())
    };
    assert!(csv("Zoë").starts_with("\u{feff}submission,") && csv("Zoe").starts_with("submission,"));
}

#[test]
fn pasted_links_are_one_student_each() {
    let link =
        |n| skulk_run::link::Link::new(format!("// {n}")).to_url("https://example.org/").unwrap();
    let names = |text: String| {
        let mut class = Class::default();
        class
            .add_pasted(&text)
            .map(|()| Vec::from_iter(class.into_roll().hand_ins.into_iter().map(|it| it.name)))
    };
    assert_eq!(
        names(format!("{}\r\n\r\nAda L: {}\n", link(1), link(2))).unwrap(),
        ["link 1", "Ada L"]
    );
    assert_eq!(names(format!("{} {}", link(1), link(2))).unwrap(), ["link 1", "link 2"]);
    assert_eq!(
        names(format!("Name\tLink\nAda\t{}\nBo\t{}", link(1), link(2))).unwrap(),
        ["Ada", "Bo"]
    );
    let mixed = format!("Ada\t{}\nBo, B {}\nCy,{}\n{}", link(1), link(2), link(3), link(4));
    assert_eq!(names(mixed).unwrap(), ["Ada", "Bo, B", "Cy", "link 4"]);
    assert!(names("hello".into()).is_err());
}
