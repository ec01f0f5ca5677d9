//! The fields of nodes. Any thread may read or write one at any time, so that a C program which
//! breaks the rules on threads gets a wrong answer or a stop, and never a data race.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crossbeam_utils::atomic::AtomicCell;

/// A value that fits in a machine word, and so needs no lock.
pub(crate) struct Field<T>(AtomicCell<T>);

impl<T: Copy> Field<T> {
    pub(crate) const fn new(value: T) -> Self {
        const { assert!(AtomicCell::<T>::is_lock_free()) };
        Self(AtomicCell::new(value))
    }

    #[inline]
    pub(crate) fn get(&self) -> T {
        self.0.load()
    }

    #[inline]
    pub(crate) fn set(&self, value: T) {
        self.0.store(value);
    }

    pub(crate) fn replace(&self, value: T) -> T {
        self.0.swap(value)
    }
}

impl<T: Copy> Field<Option<T>> {
    pub(crate) fn take(&self) -> Option<T> {
        self.replace(None)
    }
}

/// The two ends of a list, or the two neighbours of an item.
pub(crate) struct Pair<T> {
    pub(crate) back: Field<Option<T>>,
    pub(crate) forth: Field<Option<T>>,
}

impl<T: Copy> Pair<T> {
    pub(crate) const fn new(both: Option<T>) -> Self {
        Self { back: Field::new(both), forth: Field::new(both) }
    }

    pub(crate) fn set(&self, both: Option<T>) {
        self.back.set(both);
        self.forth.set(both);
    }
}

/// Any other value.
pub(crate) struct Locked<T>(Mutex<T>);

impl<T> Locked<T> {
    pub(crate) const fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    /// A panic ends the process, so nobody sees what it left behind.
    #[inline]
    pub(crate) fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn replace(&self, value: T) -> T {
        std::mem::replace(&mut *self.lock(), value)
    }

    /// Drops the old value outside the lock, as that may call back into the API.
    pub(crate) fn set(&self, value: T) {
        self.replace(value);
    }
}

impl<T: Clone> Locked<T> {
    #[inline]
    pub(crate) fn get(&self) -> T {
        self.lock().clone()
    }
}

impl<T: Default> Locked<T> {
    pub(crate) fn take(&self) -> T {
        self.replace(T::default())
    }
}
