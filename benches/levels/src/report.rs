//! The tables, and the line of JSON.

use crate::Result;
use crate::baking::Baking;
use crate::carving::Carving;
use crate::figures::geometric_mean;
use crate::kernels::Kernel;
use serde_json::{Map, Value, json};

/// Two bakers differ over narrow gaps and steps, and one gap can part many pairs.
const LEAST_AGREEMENT: f64 = 0.75;
const LEAST_CORRECT: f64 = 0.95;

/// What was measured on one level. Each pair is at Recast's cells, and then at our default cells.
pub struct Row {
    pub name: String,
    pub baking: [Baking; 2],
    pub carving: [Carving; 2],
    /// Carving on ten copies of the level, at Recast's cells.
    pub tenfold: Carving,
    /// Rays, and then overlaps.
    pub kernels: [Kernel; 2],
    pub thread_efficiency: f64,
}

fn speedup([ours, theirs]: [f64; 2]) -> f64 {
    theirs / ours
}

fn growth(small: &Carving, large: &Carving) -> f64 {
    large.times[0] / small.times[0]
}

fn rounded(value: f64) -> Value {
    json!((value * 100.0).round() / 100.0)
}

/// `yard` is carving on the generated yard, and on ten of it. It fails, after the tables, if the
/// answers differ too much for the times to mean anything.
pub fn print(rows: &[Row], yard: &[Carving; 2]) -> Result<()> {
    let mut doubts = print_baking(rows);
    doubts.extend(print_carving(rows, yard));
    doubts.extend(print_kernels(rows));
    let efficiencies: Vec<f64> = rows.iter().map(|row| row.thread_efficiency).collect();
    let efficiency = geometric_mean(&efficiencies);
    println!("\nThread efficiency at our default cells: {efficiency:.2}, from {efficiencies:.2?}.");
    if !doubts.is_empty() {
        return Err(format!("the times cannot be compared: {}", doubts.join("; ")).into());
    }
    let by_level = |figure: fn(&Row) -> f64| {
        let entry = |row: &Row| (row.name.clone(), rounded(figure(row)));
        rows.iter().map(entry).collect::<Map<_, _>>()
    };
    let mut growths = by_level(|row| growth(&row.carving[0], &row.tenfold));
    growths.insert("yard".into(), rounded(growth(&yard[0], &yard[1])));
    let summary = json!({
        "bake_speedup": by_level(|row| speedup(row.baking[0].times)),
        "bake_speedup_default_cells": by_level(|row| speedup(row.baking[1].times)),
        "carve_speedup": by_level(|row| speedup(row.carving[0].times)),
        "carve_speedup_default_cells": by_level(|row| speedup(row.carving[1].times)),
        "carve_growth_10x": growths,
        "ray_speedup": by_level(|row| speedup(row.kernels[0].times)),
        "overlap_speedup": by_level(|row| speedup(row.kernels[1].times)),
        "thread_efficiency": rounded(efficiency),
    });
    println!("{summary}");
    Ok(())
}

fn print_baking(rows: &[Row]) -> Vec<String> {
    println!(
        "Milliseconds to bake on one thread, at the same cells and tiles. Area and length are ours over Recast's.\n"
    );
    println!(
        "level        cells        foeman   recast  partition  speedup   area  same reach  length"
    );
    let mut doubts = Vec::new();
    for Row { name, baking, .. } in rows {
        for bake in baking {
            let (cells, [ours, theirs]) =
                (format!("{} × {}", bake.cells[0], bake.cells[1]), bake.times);
            println!(
                "{name:<12} {cells:<10} {ours:8.1} {theirs:8.1}  {:<9} {:8.2} {:6.2} {:9.1} % {:7.3}",
                bake.partition,
                speedup(bake.times),
                bake.area_ratio,
                100.0 * bake.agreement,
                bake.length_ratio
            );
            if bake.agreement.is_nan() || bake.agreement < LEAST_AGREEMENT {
                doubts.push(format!("the meshes of {name} disagree at {cells}"));
            }
        }
    }
    doubts
}

fn print_carving(rows: &[Row], [yard, yards]: &[Carving; 2]) -> Vec<String> {
    println!(
        "\nMedian microseconds from adding a box to a path past it. The tile cache always has the larger cells.\n"
    );
    println!(
        "level                        foeman    cache  speedup  we are right  it is right  length"
    );
    let lines = rows.iter().flat_map(|row| {
        [
            ("", &row.carving[0]),
            (" × 10", &row.tenfold),
            (", default cells", &row.carving[1]),
        ]
        .map(|(note, carving)| (format!("{}{note}", row.name), carving))
    });
    let mut doubts = Vec::new();
    for (name, carving) in lines.chain([("yard".into(), yard), ("yard × 10".into(), yards)]) {
        let ([ours, theirs], [we, it]) =
            (carving.times, carving.correct.map(|share| 100.0 * share));
        println!(
            "{name:<26} {ours:8.1} {theirs:8.1} {:8.2} {we:11.1} % {it:10.1} % {:7.3}",
            speedup(carving.times),
            carving.length_ratio
        );
        if ours.is_nan() || carving.correct[0] < LEAST_CORRECT {
            doubts.push(format!("too few correct paths on {name}"));
        }
    }
    doubts
}

fn print_kernels(rows: &[Row]) -> Vec<String> {
    println!("\nNanoseconds for one question about the level's triangles.\n");
    println!("level        question   foeman    parry  speedup  same answer");
    let mut doubts = Vec::new();
    for Row { name, kernels, .. } in rows {
        for (question, kernel) in ["ray", "capsule"].into_iter().zip(kernels) {
            let [ours, theirs] = kernel.times;
            println!(
                "{name:<12} {question:<8} {ours:8.0} {theirs:8.0} {:8.2} {:10.2} %",
                speedup(kernel.times),
                100.0 * kernel.agreement
            );
            if kernel.agreement.is_nan() || kernel.agreement < LEAST_CORRECT {
                doubts.push(format!("parry answers a {question} otherwise on {name}"));
            }
        }
    }
    doubts
}
