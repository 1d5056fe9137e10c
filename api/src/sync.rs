//! Helpers for the standard library's and tokio's locks.

use std::sync::{Mutex, MutexGuard, PoisonError};

use tokio::sync::{Semaphore, SemaphorePermit};

/// Locks a mutex even if a holder panicked, so that one request's panic fails no other.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes `count` permits without waiting, or gives `None` if there are not that many.
pub(crate) fn try_acquire(semaphore: &Semaphore, count: usize) -> Option<SemaphorePermit<'_>> {
    semaphore.try_acquire_many(count.try_into().ok()?).ok()
}
