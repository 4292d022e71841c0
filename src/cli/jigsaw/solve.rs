//! `jigsaw solve`.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use unpuzzle_app::kind::{NEITHER, is_jigsaw};
use unpuzzle_app::mend::SecondLook;
use unpuzzle_app::sudoku::records::Failed;
use unpuzzle_fragments::{FolderStore, holds_mending};
use unpuzzle_jigsaw::pictures::{self, Album};
use unpuzzle_jigsaw::project::{Jigsaw, Project, ProjectError, SkipReason, View};
use unpuzzle_vision::{Observer, Silent};

use super::{result, second_look};
use crate::cli::flags::Stages;
use crate::cli::photos::Photos;
use crate::cli::terminal::Terminal;
use crate::cli::values::parse_rotation;
use crate::cli::{Exit, Flags, mend, output};

#[derive(clap::Args, Default)]
pub struct Args {
    /// Photos of the loose pieces, or folders of them
    #[arg(required = true, value_name = "IMAGE")]
    images: Vec<PathBuf>,
    /// A picture of the finished puzzle: a photo of the box's lid, or one from the web
    #[arg(long = "box", value_name = "IMAGE")]
    lid: Option<PathBuf>,
    /// The folder for the project, its pictures and its guide [default: a new one named after the
    /// first photo; none with --json]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace the project in that folder. A folder of other files is never replaced
    #[arg(long)]
    force: bool,
    /// The photos show the backs: draw the puzzle as it will look once turned over
    #[arg(long)]
    face_down: bool,
    /// The count on the box; a different count is reported
    #[arg(long, value_name = "N")]
    pieces: Option<usize>,
    /// Turn the picture clockwise by 90, 180 or 270 degrees
    #[arg(long, value_name = "DEGREES", value_parser = parse_rotation)]
    #[arg(allow_negative_numbers = true)]
    rotate: Option<u8>,
    #[command(flatten)]
    stages: Stages,
    /// The user did not say that it is a jigsaw: it is one only for want of a Sudoku.
    #[arg(skip)]
    is_a_guess: bool,
}

/// `jigsaw solve` with only the options that `unpuzzle solve` has.
pub fn solve_files(
    images: Vec<PathBuf>,
    out: Option<PathBuf>,
    force: bool,
    stages: Stages,
    flags: &Flags,
) -> anyhow::Result<Exit> {
    run(Args { images, out, force, stages, is_a_guess: true, ..Args::default() }, flags)
}

pub fn run(args: Args, flags: &Flags) -> anyhow::Result<Exit> {
    let mut photos = Photos::named(&args.images);
    let lid = args.lid.as_deref().map(|path| photos.take_box(path)).transpose()?;
    photos.files.extend(lid);
    if let Some(out) = &args.out {
        if holds_mending(&FolderStore::new(out)) {
            mend::check_destination(out, &photos, args.force)?;
        } else {
            Project::check_destination(out, &photos.files, args.force).map_err(with_cure)?;
            claim_if_shared(out, &args.stages)?;
        }
    }
    let terminal = Terminal::new(flags, &args.stages, &photos.paths)?;
    let folder = photos.folder(args.out, flags);
    let folder = folder.as_deref();
    let ahead = args.is_a_guess.then(|| SecondLook::ahead(&photos.files, &Silent)).flatten();
    let may_be_anything = args.is_a_guess && ahead.is_none();
    if let Some(look) = ahead
        && let Some((mut project, skipped)) = second_look::mended(look, &photos, &terminal)?
    {
        terminal.clear();
        photos.tell(skipped, flags);
        second_look::save(&mut project, folder, args.force)?;
        return mend::conclude(&mut project, folder, &photos, &terminal, flags);
    }
    let (mut jigsaw, skipped) = match args.lid {
        Some(_) => Jigsaw::from_photos_and_box(&photos.files, &terminal)?,
        None => Jigsaw::from_photos(&photos.files, &terminal)?,
    };
    terminal.clear();
    // Tiles may look alike and still each count, so repeats are told only of a jigsaw.
    let (repeats, unreadable) =
        skipped.into_iter().partition(|skip| matches!(skip.reason, SkipReason::Duplicate(_)));
    photos.tell(unreadable, flags);
    if jigsaw.photos().is_empty() {
        return Ok(Exit::Failed);
    }
    let may_be_one = !args.is_a_guess || is_jigsaw(&jigsaw);
    if may_be_one {
        jigsaw.set_view(View::new(args.rotate.unwrap_or(0), args.face_down));
        jigsaw.set_expected_pieces(args.pieces);
        jigsaw.solve(&terminal)?;
    }

    if let Some(look) = SecondLook::at(&jigsaw).filter(|it| may_be_anything || it.is_free_form())
        && let Some((mut project, _told)) = second_look::mended(look, &photos, &terminal)?
    {
        project.rotate(0, args.rotate.unwrap_or(0), &terminal)?;
        second_look::save(&mut project, folder, args.force)?;
        if args.is_a_guess || !flags.json {
            return mend::conclude(&mut project, folder, &photos, &terminal, flags);
        }
        terminal.clear();
        let printed = second_look::print_both(&jigsaw, &project, folder, &photos);
        return mend::draw(&mut project, folder, &terminal, flags).and(printed);
    }
    terminal.clear();
    photos.tell(repeats, flags);
    if !may_be_one {
        terminal.finish()?;
        say_neither(&jigsaw, flags)?;
        return Ok(photos.exit.max(Exit::Negative));
    }
    if let Some(folder) = folder.filter(|_| !jigsaw.pieces().is_empty()) {
        let mut project =
            Project::save_as(folder, jigsaw, &photos.files, args.force).map_err(with_cure)?;
        return result::print_and_draw(&mut project, &photos, &terminal, flags);
    }
    if terminal.wants_pictures() {
        let album =
            Album::collect(&jigsaw, |photo| jigsaw.photo_from(&photos.files, photo), &terminal)?;
        pictures::show_stages(&jigsaw, &album, &terminal);
    }
    terminal.finish()?;
    result::print(&jigsaw, None, &photos, flags)
}

/// Stage pictures written inside `out` would make it a folder of other files, unless it is a
/// project by then.
fn claim_if_shared(out: &Path, stages: &Stages) -> anyhow::Result<()> {
    match stages.are_inside(out)?.then(|| Project::create(out)) {
        None | Some(Ok(_) | Err(ProjectError::AlreadyExists(_))) => Ok(()),
        Some(Err(error)) => Err(error.into()),
    }
}

fn say_neither(jigsaw: &Jigsaw, flags: &Flags) -> std::io::Result<()> {
    for photo in jigsaw.photos() {
        output::reason(format_args!("{}: {NEITHER}", photo.title()));
        if flags.json {
            output::json_line(&Failed { source: &photo.name, error: NEITHER })?;
        }
    }
    output::note(
        flags,
        "If it does, `unpuzzle jigsaw pieces`, `unpuzzle sudoku read` or `unpuzzle mend` tells \
         what is in the way.",
    );
    Ok(())
}

fn with_cure(error: ProjectError) -> anyhow::Error {
    match error {
        ProjectError::AlreadyExists(_) => {
            anyhow!("{error}: --force replaces it, and `jigsaw add` adds photos to it")
        }
        _ => error.into(),
    }
}
