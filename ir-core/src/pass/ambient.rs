//! A value that follows a piece of work to each thread that takes part in it.

use std::any::Any;
use std::cell::RefCell;
use std::marker::PhantomData;
use std::sync::Arc;

/// Something that keeps data alive for a piece of work.
pub(crate) trait Keeper: Any + Send + Sync {
    /// A pass has handed the host a value, which may refer to that data.
    fn note_product(&self);
}

pub(crate) type Ambient = Option<Arc<dyn Keeper>>;

thread_local! {
    static CURRENT: RefCell<Ambient> = const { RefCell::new(None) };
}

/// The value of the work that this thread is doing; none while the thread ends.
pub(crate) fn current() -> Ambient {
    CURRENT.try_with(|current| current.borrow().clone()).ok().flatten()
}

/// Whether that is a `T` which `passes`. Unlike [`current`], this writes nothing that threads share.
#[cfg(feature = "ir")]
pub(crate) fn test<T: Any>(passes: impl FnOnce(&T) -> bool) -> bool {
    let look = |current: &RefCell<Ambient>| {
        let current = current.borrow();
        current.as_deref().and_then(|value| (value as &dyn Any).downcast_ref()).is_some_and(passes)
    };
    CURRENT.try_with(look).unwrap_or(false)
}

/// Makes `value` the current one until the guard is dropped.
pub(crate) fn enter(value: Ambient) -> Guard {
    Guard { outer: replace(value), thread: PhantomData }
}

fn replace(value: Ambient) -> Ambient {
    CURRENT.try_with(|current| current.replace(value)).ok().flatten()
}

pub(crate) struct Guard {
    outer: Ambient,
    thread: PhantomData<*const ()>,
}

impl Drop for Guard {
    fn drop(&mut self) {
        replace(self.outer.take());
    }
}
