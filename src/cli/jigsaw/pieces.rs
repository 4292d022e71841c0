//! `jigsaw pieces`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use unpuzzle_app::jigsaw::records::Counted;
use unpuzzle_jigsaw::guide::Census;
use unpuzzle_jigsaw::project::{Jigsaw, Report};
use unpuzzle_jigsaw::{SideKind, pictures};
use unpuzzle_vision::encode_jpeg;

use super::result;
use crate::cli::flags::Stages;
use crate::cli::photos::Photos;
use crate::cli::terminal::Terminal;
use crate::cli::{Exit, Flags, output, paths};

#[derive(clap::Args)]
pub struct Args {
    /// Photos of the loose pieces, or folders of them
    #[arg(required = true, value_name = "IMAGE")]
    images: Vec<PathBuf>,
    /// Write each photo into this folder as pieces-N.jpg, numbered, with corners and edges marked
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The count on the box; a different count is reported
    #[arg(long, value_name = "N")]
    pieces: Option<usize>,
    #[command(flatten)]
    stages: Stages,
}

pub fn run(args: Args, flags: &Flags) -> anyhow::Result<Exit> {
    let mut photos = Photos::named(&args.images);
    let terminal = Terminal::new(flags, &args.stages, &photos.paths)?;
    let (mut jigsaw, skipped) = Jigsaw::from_photos(&photos.files, &terminal)?;
    terminal.finish()?;
    photos.tell(skipped, flags);
    if jigsaw.photos().is_empty() {
        return Ok(Exit::Failed);
    }
    jigsaw.set_expected_pieces(args.pieces);
    if let Some(folder) = &args.out {
        write_marked(&jigsaw, &photos, folder)?;
    }

    let (report, census) = (result::report(&jigsaw, &photos, flags), jigsaw.census());
    let found_any = census.count > 0;
    if flags.json {
        output::json_line(&Counted { report: &report, census: &census })?;
    } else if found_any {
        print(&report, &census)?;
        match &args.out {
            Some(folder) => {
                output::note(flags, format_args!("The marked photos are in {}.", folder.display()))
            }
            None => output::note(
                flags,
                "Add --out DIR to see the numbers, corners and edges on your photos.",
            ),
        }
    }
    if !found_any {
        output::reason("No pieces were found.");
    }
    Ok(photos.exit.max(if found_any { Exit::Done } else { Exit::Negative }))
}

fn write_marked(jigsaw: &Jigsaw, photos: &Photos, folder: &Path) -> anyhow::Result<()> {
    paths::make_folder(folder)?;
    for photo in 0..jigsaw.photos().len() {
        let path = folder.join(format!("pieces-{}.jpg", photo + 1));
        paths::refuse_overwrite(&path, &photos.paths)?;
        let picture =
            pictures::sorted_photo(jigsaw, photo, &jigsaw.photo_from(&photos.files, photo)?);
        paths::write(&path, &encode_jpeg(&picture, 85)?)?;
    }
    Ok(())
}

fn print(report: &Report, census: &Census) -> io::Result<()> {
    let mut out = output::stdout();
    writeln!(out, "{}", census.summary())?;
    for photo in report.photos.iter().filter(|_| report.photos.len() > 1) {
        writeln!(
            out,
            "{:5} in photo {}, {}",
            photo.pieces,
            photo.id,
            output::printable(&photo.image)
        )?;
    }
    writeln!(out, "\ncount  sides, clockwise         pieces")?;
    for pattern in &census.patterns {
        let numbers: Vec<String> =
            pattern.pieces.iter().map(|piece| (piece + 1).to_string()).collect();
        writeln!(
            out,
            "{:5}  {:23}  {}",
            numbers.len(),
            pattern.sides.map(name).join(" "),
            numbers.join(" ")
        )?;
    }
    Ok(())
}

fn name(side: SideKind) -> &'static str {
    match side {
        SideKind::Flat => "flat",
        SideKind::Tab => "tab",
        SideKind::Blank => "blank",
    }
}
