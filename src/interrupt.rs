//! Ctrl-C lets the files that are being written be finished, so that no draft is left behind.

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// The program still dies of the signal, as a shell's loop expects.
pub fn finish_writing_first() {
    // If either step fails, signals simply act at once.
    let _ = std::thread::Builder::new().spawn(|| {
        let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) else { return };
        if let Some(signal) = signals.forever().next() {
            let _finished = unpuzzle_vision::finish_writing();
            let _ = emulate_default_handler(signal);
        }
    });
}
