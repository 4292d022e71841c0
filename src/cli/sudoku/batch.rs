//! Answers each puzzle of a command's inputs: on all cores, in order, and going on past a bad one.

use std::io::{self, IsTerminal, Read};
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use unpuzzle_app::sudoku::picture;
use unpuzzle_app::sudoku::puzzle::Puzzle;
use unpuzzle_sudoku::BareGrids;
use unpuzzle_sudoku::variant::Sudoku;
use unpuzzle_vision::{Observer, Silent, read_stream};

use super::failure::Failure;
use super::input::Inputs;
use super::jobs::{Content, Job, Jobs};
use super::reply::{Form, Reply};
use super::{drawing, in_order, prompt};
use crate::cli::terminal::Terminal;
use crate::cli::{Exit, Flags, paths};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// Answers puzzles in bulk, and tells how many there were.
type Shortcut<'a> = &'a (dyn Fn(&BareGrids, &mut Reply) -> usize + Sync);

pub struct Batch<'a> {
    inputs: &'a Inputs,
    flags: &'a Flags,
    form: Form,
    asks: bool,
    only_shows: bool,
    one_at_a_time: bool,
    shortcut: Option<Shortcut<'a>>,
}

impl<'a> Batch<'a> {
    pub fn new(inputs: &'a Inputs, flags: &'a Flags) -> Self {
        Self {
            inputs,
            flags,
            form: Form::of(flags),
            asks: false,
            only_shows: false,
            one_at_a_time: inputs.stages.folder.is_some(),
            shortcut: None,
        }
    }

    /// Lets a user at a terminal correct doubtful readings first.
    pub fn asking(self) -> Self {
        let at_terminal = self.form == Form::Terminal && io::stdin().is_terminal();
        let asks = at_terminal && self.inputs.files().iter().any(|file| paths::is_image_file(file));
        Self { asks, ..self }.one_at_a_time(asks)
    }

    /// Lets through a picture with a rule that could not be read, since nothing is answered.
    pub fn only_showing(self) -> Self {
        Self { only_shows: true, ..self }
    }

    /// Keeps to one thread, for answers with effects that must stay in order.
    pub fn one_at_a_time(self, wanted: bool) -> Self {
        Self { one_at_a_time: self.one_at_a_time || wanted, ..self }
    }

    /// Answers the plain lines of a list in this way, if the answers are piped and no puzzle is to
    /// be corrected.
    pub fn in_bulk(self, shortcut: Shortcut<'a>) -> Self {
        let applies = self.form == Form::Piped && !self.inputs.has_corrections();
        Self { shortcut: applies.then_some(shortcut), ..self }
    }

    /// An error from `answer` is reported in place of that puzzle's result.
    pub fn for_each(
        &self,
        answer: impl Fn(&Puzzle, &mut Reply) -> anyhow::Result<()> + Sync,
    ) -> anyhow::Result<Exit> {
        self.for_each_with(
            |puzzles| vec![(); puzzles.len()],
            |puzzle, (), reply| answer(puzzle, reply),
        )
    }

    /// Like `for_each`, but `prepare` first gets many puzzles at once, and returns a
    /// value for each.
    pub fn for_each_with<T>(
        &self,
        prepare: impl Fn(&[&Sudoku]) -> Vec<T> + Sync,
        answer: impl Fn(&Puzzle, T, &mut Reply) -> anyhow::Result<()> + Sync,
    ) -> anyhow::Result<Exit> {
        let files =
            if self.inputs.stages.folder.is_some() { self.inputs.files() } else { Vec::new() };
        let terminal = Terminal::new(self.flags, &self.inputs.stages, &files)?;
        let observer: &(dyn Observer + Sync) =
            if terminal.wants_pictures() { &terminal } else { &Silent };
        let work = |Job { source, content }| {
            let mut reply = Reply::new(self.form, source);
            if let (Content::Bare(grids), Some(shortcut)) = (&content, self.shortcut) {
                reply.puzzles = shortcut(grids, &mut reply);
                return reply;
            }
            let puzzles = self.puzzles_of(content, observer);
            terminal.wants_pictures().then(|| terminal.clear());
            let sudokus: Vec<&Sudoku> = puzzles.iter().flatten().map(|it| &it.sudoku).collect();
            let mut prepared = prepare(&sudokus).into_iter();
            for puzzle in &puzzles {
                match puzzle {
                    Ok(puzzle) => {
                        let prepared = prepared.next().expect("there is a value for each puzzle");
                        let allowed = if self.only_shows { Ok(()) } else { puzzle.check_rules() };
                        let answered = allowed
                            .map_err(Into::into)
                            .and_then(|()| answer(puzzle, prepared, &mut reply));
                        conclude(puzzle, answered, &mut reply);
                    }
                    Err(failure) => reply.failure(failure),
                }
            }
            reply.puzzles = puzzles.len();
            reply
        };
        let (mut jobs, mut printer) =
            (Jobs::new(self.inputs, self.flags), Printer::new(self.flags, &terminal));
        jobs.takes_bare = self.shortcut.is_some();
        in_order::run(
            self.threads(),
            |count| jobs.next(count),
            work,
            |reply| printer.print(&reply),
        )?;
        terminal.finish()?;
        Ok(printer.exit)
    }

    fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        if self.one_at_a_time {
            1
        } else {
            self.flags.threads.map_or_else(cores, |threads| threads.get().into())
        }
    }

    fn puzzles_of(
        &self,
        content: Content,
        observer: &dyn Observer,
    ) -> Vec<Result<Puzzle, Failure>> {
        let mut puzzles = match content {
            Content::Puzzles(puzzles) => puzzles,
            Content::Bare(_) => unreachable!("they come only if there is a shortcut"),
            Content::Picture(stream) => match read_picture(stream, observer) {
                Ok(puzzles) => puzzles.into_iter().map(Ok).collect(),
                Err(failure) => vec![Err(failure)],
            },
        };
        for item in &mut puzzles {
            if let Ok(puzzle) = item
                && let Err(error) = self.correct(puzzle)
            {
                *item = Err(failure_of(puzzle, &error));
            }
        }
        puzzles
    }

    fn correct(&self, puzzle: &mut Puzzle) -> anyhow::Result<()> {
        self.inputs.correct(puzzle)?;
        if self.asks && puzzle.photo.is_some() {
            prompt::ask_for_corrections(puzzle)
        } else {
            Ok(())
        }
    }
}

fn read_picture(stream: impl Read, observer: &dyn Observer) -> Result<Vec<Puzzle>, Failure> {
    Ok(picture::read(&read_stream(stream).map_err(Failure::unreadable)?, observer)?)
}

fn failure_of(puzzle: &Puzzle, error: &anyhow::Error) -> Failure {
    let place = puzzle.line.map(|line| format!("line {line}: ")).unwrap_or_default();
    Failure::unreadable(format_args!("{place}{error:#}"))
}

/// Whatever the command, a doubtful reading is never used in silence.
fn conclude(puzzle: &Puzzle, answered: anyhow::Result<()>, reply: &mut Reply) {
    if let Err(error) = answered {
        reply.failure(&failure_of(puzzle, &error));
    }
    for warning in &puzzle.warnings {
        reply.warn(puzzle, warning);
    }
    if let Some(first) = puzzle.doubtful.first() {
        let cells = drawing::cell_names(&puzzle.doubtful, ", ");
        reply.warn(
            puzzle,
            format_args!("not sure of {cells}: look, and correct with --set {first}=DIGIT"),
        );
    }
}

/// Prints replies, and shows progress while they go elsewhere than the screen.
struct Printer<'a> {
    flags: &'a Flags,
    terminal: &'a Terminal,
    on_screen: bool,
    exit: Exit,
    puzzles: usize,
    last_progress: Instant,
}

impl<'a> Printer<'a> {
    fn new(flags: &'a Flags, terminal: &'a Terminal) -> Self {
        let on_screen = io::stdout().is_terminal();
        Self {
            flags,
            terminal,
            on_screen,
            exit: Exit::Done,
            puzzles: 0,
            last_progress: Instant::now(),
        }
    }

    fn print(&mut self, reply: &Reply) -> anyhow::Result<()> {
        if reply.has_messages() {
            self.terminal.clear();
        }
        reply.print(self.flags)?;
        self.exit = self.exit.max(reply.exit);
        self.puzzles += reply.puzzles;
        if !self.on_screen && self.last_progress.elapsed() > PROGRESS_INTERVAL {
            self.terminal.progress(&format!("{} puzzles", self.puzzles), 0, 0);
            self.last_progress = Instant::now();
        }
        Ok(())
    }
}
