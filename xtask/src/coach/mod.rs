//! Reports on the Sudoku coach, generator and variants, from other people's puzzle files.

mod files;
mod ratings;
mod soundness;
mod speed;
mod techniques;
mod variants;

use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    report: Report,
}

#[derive(clap::Subcommand)]
enum Report {
    /// Compare our ratings with those in files of rated puzzles
    Ratings {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Also list each puzzle that we rate differently
        #[arg(long)]
        list: bool,
    },
    /// Check every step of every explanation, and the hints along it, against the solution
    Soundness {
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Run the cases of HoDoKu's regression library
    Techniques {
        library: PathBuf,
        /// Also list each case that fails
        #[arg(long)]
        list: bool,
    },
    /// Time every hint on the way through the puzzles rated up to 8, on one thread
    HintSpeed { file: PathBuf },
    /// Time the generator beside `qqwing --generate`, on one thread
    GenerateSpeed,
    /// Time solving variant Sudoku, on one thread
    VariantSpeed {
        /// A puzzle to a line in our JSON, with `name` and `solution`, and perhaps `iss_ms`
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match args.report {
        Report::Ratings { files, list } => {
            files.iter().try_for_each(|file| ratings::report(file, list))
        }
        Report::Soundness { files } => files.iter().try_for_each(|file| soundness::report(file)),
        Report::Techniques { library, list } => techniques::report(&library, list),
        Report::HintSpeed { file } => speed::hints(&file),
        Report::GenerateSpeed => speed::generating(),
        Report::VariantSpeed { files } => files.iter().try_for_each(|file| variants::speed(file)),
    }
}
