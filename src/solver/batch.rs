use super::{Report, Solver};
use crate::deals::Source;
use crate::engine::Position;
use crate::parallel::{self, Stop};

/// Fills `verdicts` (see `Outcome::code`) and `nodes` for the first so many positions of `source`. Gives, in
/// order, whatever bytes `solve` adds for each; the positions that an interruption left out come last.
pub fn solve_many(
    source: &Source,
    threads: usize,
    interrupted: Stop,
    verdicts: &mut [i8],
    nodes: &mut [u32],
    solve: impl Fn(&mut Solver, &Position, Stop, &mut Vec<u8>) -> Report + Sync,
) -> Vec<u8> {
    // Small jobs, since a few deals cost a thousand times the median.
    let size = (verdicts.len() / (threads * 64)).clamp(1, 16);
    let written = std::sync::Mutex::new(Vec::new());
    let jobs = verdicts.chunks_mut(size).zip(nodes.chunks_mut(size)).enumerate();
    parallel::for_each(
        jobs,
        threads,
        interrupted,
        Solver::default,
        |solver, (job, (verdicts, nodes)), stop| {
            let mut bytes = Vec::new();
            for (index, (verdict, nodes)) in (job * size..).zip(verdicts.iter_mut().zip(nodes)) {
                let report = solve(solver, &source.position(index), stop, &mut bytes);
                *verdict = report.outcome.code();
                *nodes = u32::try_from(report.nodes).unwrap_or(u32::MAX);
            }
            if !bytes.is_empty()
                && let Ok(mut written) = written.lock()
            {
                written.push((job, bytes));
            }
        },
    );
    let mut written = written.into_inner().unwrap_or_default();
    written.sort_unstable_by_key(|&(job, _)| job);
    written.into_iter().flat_map(|(_, bytes)| bytes).collect()
}
