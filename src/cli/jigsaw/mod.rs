//! `unpuzzle jigsaw`.

mod candidates;
mod decide;
mod find;
mod pieces;
mod result;
mod second_look;
mod solve;

pub use solve::solve_files;

use super::{Exit, Flags, transfer};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find and count the pieces, pick out corners and edges, and sort by tabs and blanks
    #[command(after_help = "Example:\n  unpuzzle jigsaw pieces table.jpg --out sorted")]
    Pieces(pieces::Args),
    /// Assemble the puzzle, and write its picture, a guide and an animation
    #[command(after_help = "\
Examples:
  unpuzzle jigsaw solve table.jpg
  unpuzzle jigsaw solve photos/ --out my-puzzle --pieces 500
  unpuzzle jigsaw solve table.jpg --box lid.jpg
  unpuzzle jigsaw solve backs-*.jpg --face-down --json")]
    Solve(solve::Args),
    /// Rank the best pieces for a place, or the best places for a piece
    #[command(after_help = "\
Examples:
  unpuzzle jigsaw candidates my-puzzle --at r3c4
  unpuzzle jigsaw candidates my-puzzle --piece 17 --top 3")]
    Candidates(candidates::Args),
    /// Put a piece in a place, and mend the result around it
    #[command(after_help = "Example:\n  unpuzzle jigsaw place my-puzzle --piece 17 --at r3c4")]
    Place(decide::Place),
    /// Say that two pieces do not fit together
    #[command(after_help = "Example:\n  unpuzzle jigsaw reject my-puzzle 17 23")]
    Reject(decide::Reject),
    /// Set aside something that is not a piece of this puzzle
    #[command(after_help = "Example:\n  unpuzzle jigsaw remove my-puzzle --piece 31")]
    Remove(decide::Remove),
    /// Take back the last place, reject or remove, and restore the result before it
    #[command(after_help = "Example:\n  unpuzzle jigsaw undo my-puzzle")]
    Undo(decide::Target),
    /// Add photos of more pieces or a picture of the box, and solve again
    #[command(after_help = "Example:\n  unpuzzle jigsaw add my-puzzle under-the-sofa.jpg")]
    Add(decide::Add),
    /// Say which pieces a new photo shows, and where each goes
    #[command(after_help = "Example:\n  unpuzzle jigsaw find my-puzzle in-my-hand.jpg")]
    Find(find::Args),
    /// Print a project's result and draw its pictures again, perhaps turned
    #[command(after_help = "Example:\n  unpuzzle jigsaw show my-puzzle --rotate 180")]
    Show(decide::Show),
    /// Pack a project and its photos into one file, for a phone or another computer
    #[command(after_help = "Example:\n  unpuzzle jigsaw export my-puzzle")]
    Export(transfer::Export),
    /// Unpack an exported project into a folder, and draw its pictures
    #[command(after_help = "Example:\n  unpuzzle jigsaw import my-puzzle.unpuzzle.zip")]
    Import(transfer::Import),
}

pub fn run(command: Command, flags: &Flags) -> anyhow::Result<Exit> {
    match command {
        Command::Pieces(args) => pieces::run(args, flags),
        Command::Solve(args) => solve::run(args, flags),
        Command::Candidates(args) => candidates::run(args, flags),
        Command::Place(args) => args.run(flags),
        Command::Reject(args) => args.run(flags),
        Command::Remove(args) => args.run(flags),
        Command::Undo(target) => target.undo(flags),
        Command::Add(args) => args.run(flags),
        Command::Find(args) => find::run(args, flags),
        Command::Show(args) => args.run(flags),
        Command::Export(args) => args.run(flags),
        Command::Import(args) => decide::Target::at(args.unpack_jigsaw()?).show(flags),
    }
}
