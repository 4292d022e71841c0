//! The command line's observer: a progress bar, and the files of `--stages`.

use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use unpuzzle_vision::{Observer, RgbImage, encode_png};

use super::flags::{Flags, Stages};
use super::paths;

/// Shows progress on standard error, if that is a terminal, and saves stage pictures, if asked.
pub struct Terminal {
    shows_progress: bool,
    folder: Option<PathBuf>,
    inputs: Vec<PathBuf>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    bar: Option<ProgressBar>,
    pictures: usize,
    timings: String,
    failure: Option<anyhow::Error>,
}

impl Terminal {
    /// Makes the folder for the stages. No stage picture will replace one of `inputs`.
    pub fn new(
        flags: &Flags,
        stages: &Stages,
        inputs: &[impl AsRef<Path>],
    ) -> anyhow::Result<Self> {
        if let Some(folder) = &stages.folder {
            paths::make_folder(folder)?;
        }
        let mut terminal = Self::for_progress(flags);
        terminal.folder.clone_from(&stages.folder);
        terminal.inputs = inputs.iter().map(|input| input.as_ref().to_owned()).collect();
        Ok(terminal)
    }

    /// For work that has no stage pictures.
    pub fn for_progress(flags: &Flags) -> Self {
        let shows_progress = !flags.quiet && io::stderr().is_terminal();
        Self { shows_progress, folder: None, inputs: Vec::new(), state: Mutex::default() }
    }

    /// Takes the bar off the screen, before results are printed. Further progress brings it back.
    pub fn clear(&self) {
        if let Some(bar) = self.state().bar.take() {
            bar.finish_and_clear();
        }
    }

    /// Clears the bar, saves the timings, and reports the first stage picture that could not be
    /// saved.
    pub fn finish(&self) -> anyhow::Result<()> {
        self.clear();
        let mut state = self.state();
        state.failure.take().map_or_else(|| self.save("timings.tsv", state.timings.as_bytes()), Err)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn save(&self, name: &str, contents: &[u8]) -> anyhow::Result<()> {
        let Some(path) = self.folder.as_ref().map(|folder| folder.join(name)) else {
            return Ok(());
        };
        paths::refuse_overwrite(&path, &self.inputs)?;
        paths::write(&path, contents)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.clear();
    }
}

impl Observer for Terminal {
    fn progress(&self, stage: &str, done: usize, total: usize) {
        if !self.shows_progress {
            return;
        }
        let mut state = self.state();
        let bar = state.bar.get_or_insert_with(|| {
            let bar = ProgressBar::new_spinner();
            bar.enable_steady_tick(Duration::from_millis(100));
            bar
        });
        if bar.length() != Some(total as u64) {
            let template = if total == 0 {
                "{spinner} {msg}"
            } else {
                "{spinner} {msg:16} {bar:30} {percent}%"
            };
            bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
            bar.set_length(total as u64);
        }
        bar.set_position(done as u64);
        bar.set_message(stage.to_owned());
    }

    fn wants_pictures(&self) -> bool {
        self.folder.is_some()
    }

    fn picture(&self, stage: &str, picture: &RgbImage) {
        let file = encode_png(picture);
        let mut state = self.state();
        state.pictures += 1;
        let name = format!(
            "{:02}-{}.png",
            state.pictures,
            stage.replace(|letter: char| !letter.is_alphanumeric(), "-")
        );
        if let Err(error) =
            file.map_err(anyhow::Error::from).and_then(|file| self.save(&name, &file))
        {
            state.failure.get_or_insert(error);
        }
    }

    fn timing(&self, stage: &str, elapsed: Duration) {
        if self.folder.is_some() {
            let _ =
                writeln!(self.state().timings, "{stage}\t{:.1} ms", elapsed.as_secs_f64() * 1e3);
        }
    }
}
