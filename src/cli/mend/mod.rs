//! `unpuzzle mend`.

mod candidates;
mod decide;
mod result;
mod solve;

pub use result::{conclude, draw, verdict};
pub use solve::{check_destination, save};

use super::{Exit, Flags, transfer};

#[derive(clap::Args)]
#[command(
    subcommand_negates_reqs = true,
    after_help = "\
Examples:
  unpuzzle mend letter.jpg
  unpuzzle mend scans/ --out map
  unpuzzle mend strips-1.jpg strips-2.jpg --json"
)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Args,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Rank the likeliest neighbours of a fragment
    #[command(after_help = "Example:\n  unpuzzle mend candidates letter --fragment 7")]
    Candidates(candidates::Args),
    /// Join a fragment to one of its candidates
    #[command(after_help = "Example:\n  unpuzzle mend join letter 7 3")]
    Join(decide::Pair),
    /// Say that two fragments do not fit together
    #[command(after_help = "Example:\n  unpuzzle mend reject letter 7 3")]
    Reject(decide::Pair),
    /// Take back the last join or reject
    #[command(after_help = "Example:\n  unpuzzle mend undo letter")]
    Undo(decide::Target),
    /// Add photos of more fragments, and mend again
    #[command(after_help = "Example:\n  unpuzzle mend add letter from-the-bin.jpg")]
    Add(decide::Add),
    /// Take out a photo and its fragments
    #[command(after_help = "Example:\n  unpuzzle mend remove letter --photo 2")]
    Remove(decide::Remove),
    /// Print a project's result and draw its pictures again, perhaps turned
    #[command(after_help = "Example:\n  unpuzzle mend show letter --rotate 180")]
    Show(decide::Show),
    /// Pack a project and its photos into one file, for a phone or another computer
    #[command(after_help = "Example:\n  unpuzzle mend export letter")]
    Export(transfer::Export),
    /// Unpack an exported project into a folder, and draw its pictures
    #[command(after_help = "Example:\n  unpuzzle mend import letter.unpuzzle.zip")]
    Import(transfer::Import),
}

pub fn run(args: Args, flags: &Flags) -> anyhow::Result<Exit> {
    let Some(command) = args.command else { return solve::run(args.solve, flags) };
    anyhow::ensure!(args.solve.is_empty(), "give either images to mend, or a command on a project");
    match command {
        Command::Candidates(args) => candidates::run(args, flags),
        Command::Join(pair) => pair.join(flags),
        Command::Reject(pair) => pair.reject(flags),
        Command::Undo(target) => target.undo(flags),
        Command::Add(args) => args.run(flags),
        Command::Remove(args) => args.run(flags),
        Command::Show(args) => args.run(flags),
        Command::Export(args) => args.run(flags),
        Command::Import(args) => decide::Target::at(args.unpack_mending()?).show(flags),
    }
}
