//! Job control. A shell sees a job stop only when all of it has, so a script that started us must stop too.

use std::io;
#[cfg(unix)]
use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(unix)]
static IS_OWN_SIGNAL: AtomicBool = AtomicBool::new(false);

/// Whether a shell with job control started the program, which then has a process group of its own.
#[cfg(unix)]
pub(super) fn can_be_resumed() -> bool {
    rustix::process::getsid(None).is_ok_and(|session| session != rustix::process::getpgrp())
}

/// Stops the whole job, and returns when it is resumed.
#[cfg(unix)]
pub(super) fn stop() -> io::Result<()> {
    IS_OWN_SIGNAL.store(true, Ordering::SeqCst);
    rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
    // This process catches that signal, so it must stop itself.
    signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)
}

/// Whether the stop signal that arrived is the one that [`stop`] sent, and so needs no handling.
#[cfg(unix)]
pub(super) fn is_own_signal() -> bool {
    IS_OWN_SIGNAL.swap(false, Ordering::SeqCst)
}

#[cfg(not(unix))]
pub(super) fn can_be_resumed() -> bool {
    false
}

#[cfg(not(unix))]
pub(super) fn stop() -> io::Result<()> {
    Ok(())
}
