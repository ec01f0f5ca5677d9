//! Keeping a signal from ending the process while a file is half changed.

use std::io;

/// Runs `work`, and only then lets a signal that came meanwhile end the process.
///
/// This is the run's last step, so until then each signal does what the parent process chose.
#[cfg(unix)]
pub(super) fn defer(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    use std::sync::Arc;
    use std::sync::atomic::Ordering::SeqCst;
    use std::sync::atomic::{AtomicBool, AtomicUsize};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};
    use signal_hook::{flag, low_level};

    let caught = Arc::new(AtomicUsize::new(0));
    let is_done = Arc::new(AtomicBool::new(false));
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU] {
        flag::register_usize(signal, caught.clone(), signal as usize)?;
        flag::register_conditional_default(signal, is_done.clone())?;
    }
    // The write that passes a limit on file size then fails, as it does on a full disk.
    flag::register_conditional_default(SIGXFSZ, is_done.clone())?;
    let result = work();
    is_done.store(true, SeqCst);
    match caught.load(SeqCst) {
        0 => result,
        signal => low_level::emulate_default_handler(signal as i32),
    }
}

#[cfg(not(unix))]
pub(super) fn defer(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    work()
}
