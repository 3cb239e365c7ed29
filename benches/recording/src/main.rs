//! Plays one scene several times over, a tick of each in turn, and times each tick on one thread.

use cpu_time::ThreadTime;
use foeman::attach::Listener;
use foeman::record::Recorder;
use foeman::{Seconds, Workers};
use foeman_arena::{Arena, Scene};
use std::error::Error;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, scene, file] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: foeman-bench-recording SCENE RECORDING".into());
    };
    let scene = Scene::load(scene)?;
    let start = || {
        Arena::builder(&scene)
            .workers(Workers::with_threads(1))
            .start()
    };
    let first_agents: Vec<_> = start()?
        .world()
        .agents()
        .map(|(id, _)| id)
        .take(3)
        .collect();
    let minute = || Recorder::ring(Seconds::new(60.0));
    let ways = [
        ("not recorded", None),
        ("all agents, to a file", Some(Recorder::to_file(file)?)),
        ("all agents, last minute", Some(minute())),
        (
            "three agents, last minute",
            Some(minute().only(first_agents)),
        ),
    ];
    let mut runs = Vec::new();
    for (name, recorder) in ways {
        let mut arena = start()?;
        if let Some(recorder) = recorder {
            arena.world_mut().start_recording(recorder)?;
        }
        runs.push((name, arena, Vec::new()));
    }
    let (mut listening, mut attached) = (start()?, start()?);
    listening.world_mut().listen(Listener::new())?;
    let address = attached.world_mut().listen(Listener::new())?;
    let editor = foeman::attach::protocol::connect(&address)?;
    runs.push(("listening for an editor", listening, Vec::new()));
    runs.push(("with an editor attached", attached, Vec::new()));
    runs.push(("not recorded, again", start()?, Vec::new()));
    while !runs[0].1.is_over() {
        while editor.next_report().is_ok() {}
        for (_, arena, micros) in &mut runs {
            let began = ThreadTime::now();
            arena.step()?;
            micros.push(began.elapsed().as_secs_f64() * 1e6);
        }
    }

    println!(
        "{:28}{:>10}{:>10}{:>10}",
        "µs a tick, with the arena", "mean", "99 %", "MB"
    );
    for (name, mut arena, mut micros) in runs {
        let world = arena.world_mut();
        let is_recorded = world.is_recording();
        let kept = world.recent_recording()?;
        world.stop_recording()?;
        let bytes = match kept {
            Some(ring) => ring.len() as u64,
            None if is_recorded => fs::metadata(file)?.len(),
            None => 0,
        };
        micros.sort_by(f64::total_cmp);
        let mean = micros.iter().sum::<f64>() / micros.len() as f64;
        let slow = micros[micros.len() * 99 / 100];
        println!("{name:28}{mean:10.0}{slow:10.0}{:10.1}", bytes as f64 / 1e6);
    }
    Ok(())
}
