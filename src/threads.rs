//! Parallel work that may block, which rayon's must not.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Takes the lock, even if another thread has panicked while it held it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Like a parallel `map`, on at most so many plain `threads`.
pub fn map_on_threads<T: Sync, U: Send>(
    items: &[T],
    threads: usize,
    work: impl Fn(&T) -> U + Sync,
) -> Vec<U> {
    let results = Vec::from_iter(items.iter().map(|_| Mutex::new(None)));
    for_each_index(items.len(), threads, &|index| {
        let result = work(&items[index]);
        *lock(&results[index]) = Some(result);
    });
    results.iter().filter_map(|result| lock(result).take()).collect()
}

/// It is not generic, so that it is compiled once.
fn for_each_index(count: usize, threads: usize, work: &(dyn Fn(usize) + Sync)) {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|index| *index < count);
    let run = || std::iter::from_fn(take).for_each(work);
    thread::scope(|scope| {
        for thread in Vec::from_iter((0..threads.min(count)).map(|_| scope.spawn(run))) {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}
