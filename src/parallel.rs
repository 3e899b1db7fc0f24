//! Spreads jobs over threads that live only for the call, so that a forked child inherits no pool.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

/// Asked now and then by long work; `true` means give up. It must be cheap to ask.
pub type Stop<'a> = &'a dyn Fn() -> bool;

/// The `Stop` of work that always runs to its end.
pub const NEVER: Stop = &|| false;

/// Runs `work` on each job, with one `worker()` state a thread.
///
/// The calling thread is one of the `threads`, and the only one that asks `interrupted`.
pub fn for_each<Job: Send, Worker>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    interrupted: Stop,
    worker: impl Fn() -> Worker + Sync,
    work: impl Fn(&mut Worker, Job, Stop) + Sync,
) {
    let threads = threads.min(jobs.size_hint().1.unwrap_or(threads));
    let jobs = Mutex::new(jobs);
    let stopped = AtomicBool::new(false);
    let drain = |stop: Stop| {
        let mut state = worker();
        while !stop() {
            let Some(job) = jobs.lock().unwrap_or_else(PoisonError::into_inner).next() else { break };
            work(&mut state, job, stop);
        }
    };
    let poll = || {
        if interrupted() {
            stopped.store(true, Relaxed);
        }
        stopped.load(Relaxed)
    };
    thread::scope(|scope| {
        let (running, finished) = mpsc::channel::<()>();
        for _ in (1..threads).take_while(|_| !poll()) {
            let running = running.clone();
            let spawned = thread::Builder::new().spawn_scoped(scope, || {
                drain(&|| stopped.load(Relaxed));
                drop(running);
            });
            // Results do not depend on the number of threads, so fewer will do.
            if spawned.is_err() {
                break;
            }
        }
        drop(running);
        drain(&poll);
        while finished.recv_timeout(Duration::from_millis(20)) == Err(mpsc::RecvTimeoutError::Timeout) {
            poll();
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_job_runs_once() {
        let mut counts = [0; 1000];
        for_each(counts.iter_mut(), 4, NEVER, || (), |(), count, _| *count += 1);
        assert_eq!(counts, [1; 1000]);
    }

    #[test]
    fn no_job_starts_once_interrupted() {
        for _ in 0..200 {
            for_each(0..9, 4, &|| true, || (), |(), _, _| panic!("a job began"));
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
        for_each(0..1000, 3, &|| started.load(Relaxed), || (), work);
        assert!((1..=3).contains(&finished.into_inner().unwrap()));
    }
}
