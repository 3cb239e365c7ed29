use std::time::{Duration, Instant};

/// How long `work` takes, and what it gives.
pub fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let started = Instant::now();
    let result = work();
    (started.elapsed(), result)
}

pub fn micros(time: Duration) -> f64 {
    time.as_secs_f64() * 1e6
}

/// Runs in a second.
pub fn rate(runs: usize, time: Duration) -> f64 {
    runs as f64 / time.as_secs_f64().max(1e-9)
}

/// The least sample that at least `percent` of the samples do not exceed.
pub fn percentile(samples: &mut [Duration], percent: usize) -> Duration {
    samples.sort_unstable();
    let rank = (samples.len() * percent).div_ceil(100);
    samples
        .get(rank.saturating_sub(1))
        .copied()
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_go_by_nearest_rank() {
        let mut samples: Vec<_> = (1..=200).rev().map(Duration::from_secs).collect();
        assert_eq!(percentile(&mut samples, 50).as_secs(), 100);
        assert_eq!(percentile(&mut samples, 99).as_secs(), 198);
        assert_eq!(percentile(&mut samples[..1], 99).as_secs(), 1);
        assert_eq!(percentile(&mut [], 50), Duration::ZERO);
    }
}
