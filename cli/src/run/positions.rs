//! The file of `--positions`.

use foeman_arena::Arena;
use std::io;

pub struct Tracks(csv::Writer<Vec<u8>>);

impl Tracks {
    pub fn new() -> io::Result<Self> {
        let mut table = csv::Writer::from_writer(Vec::new());
        table.write_record(["time", "actor", "x", "y", "z", "facing_x", "facing_z"])?;
        Ok(Self(table))
    }

    pub fn add(&mut self, arena: &Arena) -> io::Result<()> {
        let time = format!("{:.3}", arena.world().now().as_f64());
        for (name, feet, facing) in arena.poses() {
            let numbers = [feet.x, feet.y, feet.z, facing.x, facing.z].map(|it| format!("{it:.3}"));
            self.0.write_record(
                [time.clone(), as_text(name.as_str())]
                    .into_iter()
                    .chain(numbers),
            )?;
        }
        Ok(())
    }

    pub fn into_bytes(self) -> io::Result<Vec<u8>> {
        self.0.into_inner().map_err(|error| error.into_error())
    }
}

/// A spreadsheet would take a name that starts with one of these for a formula.
fn as_text(name: &str) -> String {
    let mark = if name.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        "'"
    } else {
        ""
    };
    format!("{mark}{name}")
}
