use super::{Options, Solver};
use crate::deals::Source;
use crate::parallel::{self, Stop};

/// Fills `verdicts` (see `Outcome::code`) and `nodes` for the first so many positions of `source`.
pub fn solve_many(
    source: &Source,
    options: &Options,
    threads: usize,
    interrupted: Stop,
    verdicts: &mut [i8],
    nodes: &mut [u32],
) {
    // Small jobs, since a few deals cost a thousand times the median.
    let size = (verdicts.len() / (threads * 64)).clamp(1, 16);
    let jobs = verdicts.chunks_mut(size).zip(nodes.chunks_mut(size)).enumerate();
    parallel::for_each(
        jobs,
        threads,
        interrupted,
        Solver::default,
        |solver, (job, (verdicts, nodes)), stop| {
            for (index, (verdict, nodes)) in (job * size..).zip(verdicts.iter_mut().zip(nodes)) {
                let report = solver.solve(&source.position(index), options, stop);
                *verdict = report.outcome.code();
                *nodes = u32::try_from(report.nodes).unwrap_or(u32::MAX);
            }
        },
    );
}
