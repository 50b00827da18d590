//! Measures campaigns against their bound, and where a program's time goes.
//!
//! `cargo bench --bench campaign [-- SUBSET...]`. Each figure is the best of a few rounds, and the
//! rounds take turns, so that a busy moment does not fall on one side of a ratio.

use std::error::Error;
use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::num::NonZeroUsize;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use pyparity::{Campaign, Engine, Matchup, Subset};
use pyparity_compile::compile;
use pyparity_cpython::{InProcess, Worker};
use pyparity_generate::Generator;
use pyparity_syntax::parse;
use pyparity_vm::{Limits, run_program};

#[cfg(feature = "cli")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SEED: u64 = 1;
const PROGRAMS: usize = 3000;
const ROUNDS: usize = 3;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let mut names: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    if names.is_empty() {
        names = ["tinypy", "core", "full"].map(String::from).into();
    }
    let cores = std::thread::available_parallelism()?.get();
    println!("{}, {cores} cores, {PROGRAMS} programs", pyparity_cpython::identity());
    let mut columns = Vec::new();
    for name in &names {
        columns.push(rows(&Subset::load(name)?, cores)?);
    }
    println!("\n{:44}{}", "", names.iter().map(|it| format!("{it:>10}")).collect::<String>());
    for (row, (label, _)) in columns[0].iter().enumerate() {
        let cells = columns.iter().map(|column| format!("{:>10}", column[row].1));
        println!("{label:44}{}", cells.collect::<String>());
    }
    Ok(())
}

fn rows(subset: &Subset, cores: usize) -> Result<Vec<(&'static str, String)>> {
    let generator = Generator::new(subset.features);
    let programs: Vec<_> = (0..PROGRAMS as u64).map(|index| generator.nth(SEED, index)).collect();
    let mut best = [Duration::MAX; 11];
    for _ in 0..ROUNDS {
        let rates = [
            bare_cpython(&programs, 1)?,
            campaign(subset, 1)?,
            bare_cpython(&programs, cores)?,
            campaign(subset, cores)?,
        ];
        let times = rates.into_iter().chain(stages(subset, &generator)?);
        let times = times.chain(cpython(&programs)?);
        best.iter_mut().zip(times).for_each(|(best, time)| *best = time.min(*best));
    }
    let micros = best.map(|time| time.as_secs_f64() * 1e6 / PROGRAMS as f64);
    let [bound_one, one, bound_all, all, generate, parse, admit, compile, run, embedded, worker] =
        micros;
    let rate = |micros: f64| format!("{:.0}", 1e6 / micros);
    let time = |micros: f64| format!("{micros:.1}");
    let lines = programs.iter().map(|it| it.lines().count()).sum::<usize>() / PROGRAMS;
    let vm = admit + compile + run;
    Ok(vec![
        ("lines in a program", lines.to_string()),
        ("programs/s: bare CPython, one process", rate(bound_one)),
        ("programs/s: campaign, one job", rate(one)),
        ("programs/s: bare CPython, all cores", rate(bound_all)),
        ("programs/s: campaign, all cores", rate(all)),
        ("campaign / bound, one job", format!("{:.0}%", 100.0 * bound_one / one)),
        ("campaign / bound, all cores", format!("{:.0}%", 100.0 * bound_all / all)),
        ("campaign, all cores / one job", format!("{:.2}", one / all)),
        ("µs: generate and print", time(generate)),
        ("µs: parse and admit", time(admit)),
        ("µs:   parse alone, and drop the tree", time(parse)),
        ("µs: compile", time(compile)),
        ("µs: run on the VM", time(run)),
        ("µs: source to outcome, VM", time(vm)),
        ("µs: source to outcome, embedded CPython", time(embedded)),
        ("µs:   the same in a worker", time(worker)),
        ("source to outcome, CPython / VM", format!("{:.2}", embedded / vm)),
    ])
}

fn campaign(subset: &Subset, jobs: usize) -> Result<Duration> {
    let campaign = Campaign {
        seed: SEED,
        programs: Some(PROGRAMS as u64),
        jobs: NonZeroUsize::new(jobs),
        ..Campaign::new(Matchup::vm().with_subset(subset.clone()))
    };
    let start = Instant::now();
    let totals = campaign.run()?.summary.totals;
    if totals.agreed != PROGRAMS as u64 {
        eprintln!("only {} programs of {} agreed", totals.agreed, subset.name);
    }
    Ok(start.elapsed())
}

/// The bound: processes that are already started, and have their programs in memory.
fn bare_cpython(programs: &[String], processes: usize) -> Result<Duration> {
    let mut children = Vec::new();
    for share in programs.chunks(programs.len().div_ceil(processes)) {
        let mut child = Command::new(pyparity_cpython::EXECUTABLE)
            .args(["-I", "-S", "-W", "ignore", "-c", include_str!("bare_cpython.py")])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        writeln!(child.stdin.as_ref().ok_or("no stdin")?, "{}", serde_json::to_string(share)?)?;
        BufReader::new(child.stdout.take().ok_or("no stdout")?).read_line(&mut String::new())?;
        children.push(child);
    }
    let start = Instant::now();
    children.iter_mut().for_each(|child| drop(child.stdin.take()));
    for mut child in children {
        child.wait()?.success().then_some(()).ok_or("CPython failed")?;
    }
    Ok(start.elapsed())
}

/// Generating, parsing, parsing with admitting, compiling and running.
fn stages(subset: &Subset, generator: &Generator) -> Result<[Duration; 5]> {
    let mut times = [Duration::ZERO; 5];
    let [generating, parsing, admitting, compiling, running] = &mut times;
    for index in 0..PROGRAMS as u64 {
        let source = timed(generating, || generator.nth(SEED, index));
        let admitted = timed(admitting, || subset.admit(&source))?;
        let program = timed(compiling, || compile(admitted));
        timed(running, move || drop(black_box(run_program(&program, &Limits::default()))));
        timed(parsing, || drop(black_box(parse(&source))));
    }
    Ok(times)
}

/// In this process, and through a worker's pipes.
fn cpython(programs: &[String]) -> Result<[Duration; 2]> {
    let programs: Vec<_> = programs.iter().map(String::as_str).collect();
    let mut times = [Duration::ZERO; 2];
    let engines: [Box<dyn Engine>; 2] = [Box::new(InProcess::new()), Box::new(Worker::new())];
    for (mut engine, time) in engines.into_iter().zip(&mut times) {
        engine.run("")?;
        for batch in programs.chunks(128) {
            timed(time, || engine.run_batch(batch))?;
        }
    }
    Ok(times)
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}
