//! `benches/compare crowd`: runners who cross between walls, against DetourCrowd.

mod field;
mod ours;
mod peer;
#[path = "../../queries/src/pieces.rs"]
mod pieces;

use field::Field;
use foeman::Vec3;
use foeman_bench_trees::meter::{PARTS, Times};
use foeman_bench_trees::{Result, exit_code, rounded};
use ours::Ours;
use peer::Peer;
use std::collections::BTreeSet;
use std::process::ExitCode;

const TICKS_A_TURN: usize = 15;
/// Nobody can arrive in the first 7 seconds, so those are timed. Arrivals are counted after 20.
const TIMED_TURNS: usize = 14;
const TURNS: usize = 40;

trait Side {
    /// Gives the processor seconds that the ticks took, and where the runners are then.
    fn play(&mut self, ticks: usize) -> Result<(f64, Vec<Vec3>)>;
}

#[derive(Default)]
struct Score {
    seconds: f64,
    overlapping_pairs: usize,
    deepest: f32,
    arrivals: BTreeSet<usize>,
    /// The share that had arrived half way through, and at the end.
    arrived: [f64; 2],
}

fn compare(arguments: &[String]) -> Result<()> {
    let (peer, side) = match arguments {
        [] => (None, 100),
        [peer] => (Some(peer), 100),
        [peer, side] => (Some(peer), side.parse()?),
        _ => return Err("usage: benches/compare crowd [RUNNERS_ALONG_ONE_SIDE]".into()),
    };
    if !(2..=120).contains(&side) {
        return Err("DetourCrowd's grid holds from 2 to 120 runners along one side".into());
    }
    let field = Field::new(side)?;
    let (mut ours, mut scores) = (Ours::new(&field)?, [Score::default(), Score::default()]);
    // Without a peer only Foeman runs, for profiling.
    let mut peer = peer
        .map(|program| Peer::start(program, &field))
        .transpose()?;
    for turn in 0..TURNS {
        let sides = [
            Some(&mut ours as &mut dyn Side),
            peer.as_mut().map(|it| it as _),
        ];
        for (side, score) in sides.into_iter().flatten().zip(&mut scores) {
            let (seconds, places) = side.play(TICKS_A_TURN)?;
            let (pairs, depth) = field::overlaps(&places)?;
            score.seconds += if turn < TIMED_TURNS { seconds } else { 0.0 };
            (score.overlapping_pairs, score.deepest) =
                (score.overlapping_pairs + pairs, score.deepest.max(depth));
            field.note_arrivals(&places, &mut score.arrivals);
            score.arrived[2 * turn / TURNS] = score.arrivals.len() as f64 / places.len() as f64;
        }
    }

    let nanos = |seconds: f64| seconds * 1e9 / (field.ends.len() * TICKS_A_TURN) as f64;
    println!("{} runners on one thread\n", field.ends.len());
    println!("             ns an agent  overlapping pairs  deepest, m  arrived in 10 s  in 20 s");
    for (name, score) in ["Foeman", "DetourCrowd"].iter().zip(&scores) {
        println!(
            "{name:<12} {:11.0} {:18.1} {:11.2} {:14.1} % {:6.1} %",
            nanos(score.seconds / TIMED_TURNS as f64),
            score.overlapping_pairs as f64 / TURNS as f64,
            score.deepest,
            100.0 * score.arrived[0],
            100.0 * score.arrived[1]
        );
    }
    let times = Times::mean(&ours.times[..TIMED_TURNS]);
    let parts = PARTS.map(|(part, _)| format!("{part} {:.0}", nanos(times.of(part))));
    println!(
        "\nFoeman's ns, where `feed` also slides the bodies: {}",
        parts.join(", ")
    );
    let [own, theirs] = &scores;
    let both = |figure: fn(&Score) -> f64| serde_json::json!({ "foeman": rounded(figure(own)), "peer": rounded(figure(theirs)) });
    let figures = serde_json::json!({
        "speedup": rounded(theirs.seconds / own.seconds),
        "speedup_of_steering": rounded(theirs.seconds / TIMED_TURNS as f64 / times.of("steer")),
        "overlaps": both(|score| score.overlapping_pairs as f64 / TURNS as f64),
        "arrived_percent": both(|score| 100.0 * score.arrived[1]),
    });
    println!("{figures}");
    Ok(())
}

fn main() -> ExitCode {
    exit_code(compare(&Vec::from_iter(std::env::args().skip(1))))
}
