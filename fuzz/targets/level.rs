//! A level, as `--level` takes it, and drawn in a source for the painter.
#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use skulk_editor::{Painter, Stroke};
use skulk_fuzz::assert_placed;
use skulk_run::{Program, Run};

static SPY: LazyLock<Program> =
    LazyLock::new(|| Program::compile(include_str!("../../examples/infiltration.skulk")).unwrap());

fuzz_target!(|bytes: &[u8]| {
    let Ok(level) = skulk_diagnostic::decode(bytes) else { return };
    assert_placed(&level, &SPY.check_level(&level));
    if let Ok(program) = SPY.with_level(&level) {
        let mut run = Run::new(&program, 1);
        run.run_until(20);
        run.report();
    }

    let source = format!("world infiltration\nlevel \"\"\"\n{level}\n\"\"\"");
    let Ok(painter) = Painter::open(&source, 1) else { return };
    painter.sketch();
    painter.scene(None);
    let (palette, size) = (painter.palette(), bytes.len() as i32);
    let brush = palette[bytes.len() % palette.len()].name.clone();
    let path = vec![[size % 7 - 1, size % 5 - 1], [size % 11, size % 3]];
    let _ = painter.paint(&Stroke { brush, variant: 0, path, boxed: size % 2 == 0 });
});
