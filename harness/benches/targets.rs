//! Measures campaigns on other implementations beside the plain way to compare them, which is to
//! start a CPython and a target process for each program.
//!
//! `cargo bench --bench targets [-- PROFILE...]`, with `micropython` and `monty` on `PATH`. The
//! subset is `tinypy`, where these two have few bugs: on `full`, reduction takes most of the time.

use std::error::Error;
use std::fs;
use std::time::Instant;

use pyparity::target::Target;
use pyparity::{Campaign, Engine, Matchup, Subset, Tier};
use pyparity_engine::{Command, Launch};
use pyparity_generate::Generator;
use rayon::prelude::*;

const SEED: u64 = 1;
const PROGRAMS: u64 = 10_000;
const PLAIN_PROGRAMS: u64 = 300;
/// The unit of the times in `/proc`.
const TICKS_PER_SECOND: f64 = 100.0;

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

fn main() -> Result<()> {
    let mut names: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    if names.is_empty() {
        names = ["micropython", "monty"].map(String::from).into();
    }
    for name in names {
        match Target::resolve(&name) {
            Ok(target) => measure(&target)?,
            Err(error) => eprintln!("Not measured: {error}"),
        }
    }
    Ok(())
}

fn measure(target: &Target) -> Result<()> {
    let subset = Subset::builtin(Tier::TinyPy);
    let generator = Generator::new(subset.features);
    let mut cpython = Launch::parse("python {}")?;
    cpython.words[0] = pyparity_cpython::EXECUTABLE.into();
    let plain = rates(PLAIN_PROGRAMS, || {
        let engines = || (Command::new(cpython.clone()), target.engine());
        (0..PLAIN_PROGRAMS).into_par_iter().try_for_each_init(
            engines,
            |(cpython, target), index| {
                let program = generator.nth(SEED, index);
                Ok(cpython.run(&program).and(target.run_fresh(&program)).map(drop)?)
            },
        )
    })?;
    let campaign = Campaign::new(Matchup::target(target).with_subset(subset));
    let campaign = Campaign { seed: SEED, programs: Some(PROGRAMS), ..campaign };
    let kept_alive = rates(PROGRAMS, || Ok(campaign.run().map(drop)?))?;

    println!("{:28}{:>16}{:>20}", target.identity().to_string(), "programs/s", "per CPU-second");
    println!("{:28}{:>16.0}{:>20.0}", "  two processes a program", plain.0, plain.1);
    println!("{:28}{:>16.0}{:>20.0}", "  campaign", kept_alive.0, kept_alive.1);
    println!("{:28}{:>16.1}{:>20.1}", "  ratio", kept_alive.0 / plain.0, kept_alive.1 / plain.1);
    Ok(())
}

/// Programs for each second on the clock, and for each second of processor time.
fn rates(programs: u64, work: impl FnOnce() -> Result<()>) -> Result<(f64, f64)> {
    let (start, used) = (Instant::now(), processor_seconds()?);
    work()?;
    let programs = programs as f64;
    Ok((programs / start.elapsed().as_secs_f64(), programs / (processor_seconds()? - used)))
}

/// User and system time, of this process and of the children that have ended.
fn processor_seconds() -> Result<f64> {
    let stat = fs::read_to_string("/proc/self/stat")?;
    let (_, after_name) = stat.rsplit_once(") ").ok_or("an unknown /proc/self/stat")?;
    let ticks = after_name.split(' ').skip(11).take(4).map(|field| Ok(field.parse::<f64>()?));
    Ok(ticks.sum::<Result<f64>>()? / TICKS_PER_SECOND)
}
