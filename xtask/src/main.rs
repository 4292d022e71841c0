//! Development tasks: `cargo xtask --help`.

mod coach;
mod jigsaw;
mod scan;
mod scene;
mod site;
mod speed;
mod tear;

use clap::Parser;

/// The site, accuracy reports, benchmarks and sample making.
#[derive(Parser)]
enum Task {
    /// Time the site's engine in Chromium, and weigh its download
    Browser(site::Benchmark),
    /// Measure the Sudoku techniques, ratings and generator
    Coach(coach::Args),
    /// Make a half-built set out of a labelled set of loose pieces
    Compose(jigsaw::compose::Args),
    /// Measure the jigsaw solver
    Jigsaw(jigsaw::Args),
    #[command(flatten)]
    Scan(scan::Command),
    /// Write photos of a generated jigsaw, with their truth
    Scene(scene::Args),
    /// Write the static site, which is also the JavaScript package, to target/site
    Site(site::Args),
    /// Measure each speed target, beside its peer or floor
    Speed(speed::Args),
    /// Write photos of generated torn pages, with their truth
    Tear(tear::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Browser(args) => site::benchmark(args),
        Task::Coach(args) => coach::run(args),
        Task::Compose(args) => jigsaw::compose::run(args),
        Task::Jigsaw(args) => jigsaw::run(args),
        Task::Scan(command) => scan::run(command),
        Task::Scene(args) => scene::run(args),
        Task::Site(args) => site::run(args),
        Task::Speed(args) => speed::run(args),
        Task::Tear(args) => tear::run(args),
    }
}
