//! Job control. A shell sees a job stop only when all of it has, so a script that started us must stop too.

use std::io;

/// Whether a shell with job control started the program, which then has a process group of its own.
#[cfg(unix)]
pub(super) fn can_be_resumed() -> bool {
    rustix::process::getsid(None).is_ok_and(|session| session != rustix::process::getpgrp())
}

/// Stops the whole job, and returns when it is resumed.
#[cfg(unix)]
pub(super) fn stop() -> io::Result<()> {
    // One signal stops every process at once. With two, the shell could resume the job between them.
    Ok(rustix::process::kill_current_process_group(rustix::process::Signal::STOP)?)
}

#[cfg(not(unix))]
pub(super) fn can_be_resumed() -> bool {
    false
}

#[cfg(not(unix))]
pub(super) fn stop() -> io::Result<()> {
    Ok(())
}
