//! Solves many positions on several threads.

use std::sync::Mutex;

use super::{Report, Solver};
use crate::deals::Source;
use crate::engine::Position;
use crate::parallel::{self, Stop};

/// A few deals cost a thousand times as much as the median one. Many small jobs keep the threads evenly busy.
const JOBS_PER_THREAD: usize = 64;
const MAX_POSITIONS_PER_JOB: usize = 16;

/// What one job recorded, and the job's number.
struct JobOutput<T> {
    job: usize,
    extras: T,
}

/// Calls `solve` on the first `verdicts.len()` positions of `source`. It stores each verdict (as an
/// `Outcome::code`) in `verdicts`, and each count of nodes in `nodes`.
///
/// The positions are divided into jobs. Each job has a value of type `T`, in which `solve` may record more,
/// such as the winning lines. The result is those values in the order of the positions, without any in which
/// nothing was recorded. If the work is interrupted, the positions that were never started are the last ones,
/// and their entries are left as they were.
pub fn solve_many<T: Default + PartialEq + Send>(
    source: &Source,
    threads: usize,
    interrupted: Stop,
    verdicts: &mut [i8],
    nodes: &mut [u32],
    solve: impl Fn(&mut Solver, &Position, Stop, &mut T) -> Report + Sync,
) -> Vec<T> {
    let job_size = (verdicts.len() / (threads * JOBS_PER_THREAD)).clamp(1, MAX_POSITIONS_PER_JOB);
    let jobs = verdicts.chunks_mut(job_size).zip(nodes.chunks_mut(job_size)).enumerate();
    let outputs = Mutex::new(Vec::new());
    parallel::for_each(jobs, threads, interrupted, Solver::default, |solver, (job, results), stop| {
        let (job_verdicts, job_nodes) = results;
        let mut extras = T::default();
        for offset in 0..job_verdicts.len().min(job_nodes.len()) {
            let position = source.position(job * job_size + offset);
            let report = solve(solver, &position, stop, &mut extras);
            job_verdicts[offset] = report.outcome.code();
            job_nodes[offset] = u32::try_from(report.nodes).unwrap_or(u32::MAX);
        }
        if extras != T::default()
            && let Ok(mut outputs) = outputs.lock()
        {
            outputs.push(JobOutput { job, extras });
        }
    });
    let mut outputs = outputs.into_inner().unwrap_or_default();
    outputs.sort_unstable_by_key(|output| output.job);
    outputs.into_iter().map(|output| output.extras).collect()
}
