//! Spreads jobs over threads.
//!
//! The threads live only as long as the call. There is no pool, so a process that forks later has
//! none to inherit.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

/// A function that long work calls now and then, and that returns `true` if the work should give up.
/// It must be cheap to call.
pub type Stop<'a> = &'a dyn Fn() -> bool;

/// The `Stop` of work that always runs to its end.
pub const NEVER: Stop = &|| false;

/// How often the calling thread checks for an interruption while it waits for the other threads.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Runs `work` on each job, on up to `threads` threads, of which the calling thread is one.
///
/// Each thread calls `new_worker` once, and passes the result to `work` with each of its jobs. Only the
/// calling thread calls `interrupted`. Once that returns `true`, no more jobs start, and the `Stop` of each
/// running job returns `true`.
pub fn for_each<Job: Send, Worker>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    interrupted: Stop,
    new_worker: impl Fn() -> Worker + Sync,
    work: impl Fn(&mut Worker, Job, Stop) + Sync,
) {
    let (_, most_jobs) = jobs.size_hint();
    let threads = threads.min(most_jobs.unwrap_or(threads));
    let jobs = Mutex::new(jobs);
    let stopped = AtomicBool::new(false);
    let run_jobs = |stop: Stop| {
        let mut worker = new_worker();
        while !stop() {
            let Some(job) = jobs.lock().unwrap_or_else(PoisonError::into_inner).next() else { break };
            work(&mut worker, job, stop);
        }
    };
    let check_for_interruption = || {
        if interrupted() {
            stopped.store(true, Relaxed);
        }
        stopped.load(Relaxed)
    };
    thread::scope(|scope| {
        // Nothing is ever sent on this channel. Each thread holds a sender, so the channel disconnects when
        // all the threads have finished.
        let (still_running, all_finished) = mpsc::channel::<()>();
        for _ in 1..threads {
            if check_for_interruption() {
                break;
            }
            let still_running = still_running.clone();
            let spawned = thread::Builder::new().spawn_scoped(scope, || {
                run_jobs(&|| stopped.load(Relaxed));
                drop(still_running);
            });
            // If the system has no more threads to give, carry on. The results do not depend on the number of
            // threads.
            if spawned.is_err() {
                break;
            }
        }
        drop(still_running);
        run_jobs(&check_for_interruption);
        while all_finished.recv_timeout(POLL_INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout) {
            check_for_interruption();
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    const THREADS: usize = 4;

    #[test]
    fn every_job_runs_once() {
        let mut counts = [0; 1000];
        for_each(counts.iter_mut(), THREADS, NEVER, || (), |(), count, _| *count += 1);
        assert_eq!(counts, [1; 1000]);
    }

    #[test]
    fn no_job_starts_once_interrupted() {
        for _ in 0..200 {
            for_each(0..9, THREADS, &|| true, || (), |(), _, _| panic!("a job began"));
        }
    }

    #[test]
    fn an_interruption_reaches_every_thread() {
        let started = AtomicBool::new(false);
        let finished = Mutex::new(0);
        let work = |(): &mut (), _, stop: Stop| {
            started.store(true, Relaxed);
            while !stop() {}
            *finished.lock().unwrap() += 1;
        };
        let threads = 3;
        for_each(0..1000, threads, &|| started.load(Relaxed), || (), work);
        assert!((1..=threads).contains(&finished.into_inner().unwrap()));
    }
}
