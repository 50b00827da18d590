//! Times the VM beside other implementations on `corpus/benchmarks`.
//!
//! `cargo bench --bench peers -- python3.14 micropython` names the peers; the default is `python3`.
//! Each time is the best of several runs. A peer's start-up is subtracted, and the VM's includes
//! parsing and compiling. The ratios say how many times as fast as each peer the VM is.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use pyparity_vm::Limits;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const RUNS: usize = 5;
const SUBSETS: [&str; 3] = ["tinypy", "core", "full"];

/// The least time that `run` takes, and what it printed.
fn best_of(mut run: impl FnMut() -> Vec<u8>) -> (f64, Vec<u8>) {
    let timed = (0..RUNS).map(|_| {
        let start = Instant::now();
        let output = run();
        (start.elapsed().as_secs_f64(), output)
    });
    timed.min_by(|a, b| a.0.total_cmp(&b.0)).expect("at least one run")
}

fn time_peer(peer: &str, file: &Path) -> (f64, Vec<u8>) {
    let run = || Command::new(peer).arg(file).output();
    best_of(|| run().unwrap_or_else(|error| panic!("{peer}: {error}")).stdout)
}

fn print_means(label: &str, rows: &[Vec<Option<f64>>]) {
    print!("{label:<28}{:>9}", "");
    for peer in 0..rows[0].len() {
        let logs: Vec<f64> = rows.iter().filter_map(|row| row[peer]).map(f64::ln).collect();
        print!("{:>13.2}x", (logs.iter().sum::<f64>() / logs.len() as f64).exp());
    }
    println!();
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut peers: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    if peers.is_empty() {
        peers.push("python3".into());
    }
    let empty = tempfile::Builder::new().suffix(".py").tempfile()?;
    let start_ups: Vec<f64> = peers.iter().map(|peer| time_peer(peer, empty.path()).0).collect();
    print!("{:<28}{:>9}", "", "VM ms");
    peers.iter().for_each(|peer| print!("{:>14}", peer.rsplit('/').next().unwrap_or(peer)));
    println!();

    let mut rows = Vec::new();
    for subset in SUBSETS {
        let folder =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("../../corpus/benchmarks").join(subset);
        let mut files: Vec<PathBuf> =
            fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect::<std::io::Result<_>>()?;
        files.sort();
        for file in &files {
            let source = fs::read_to_string(file)?;
            let (seconds, output) =
                best_of(|| pyparity_vm::run(&source, &Limits::default()).expect("admitted").output);
            print!(
                "{:<28}{:>9.1}",
                format!("{subset}/{}", file.file_stem().unwrap_or_default().display()),
                seconds * 1e3
            );
            let ratio = |(peer, start_up): (&String, &f64)| {
                let (theirs, their_output) = time_peer(peer, file);
                (their_output == output).then_some((theirs - start_up) / seconds)
            };
            let row: Vec<_> = peers.iter().zip(&start_ups).map(ratio).collect();
            row.iter().for_each(|ratio| {
                print!("{:>14}", ratio.map_or("differs".into(), |it| format!("{it:.2}x")))
            });
            println!();
            rows.push(row);
        }
        print_means(&format!("{subset}, geometric mean"), &rows[rows.len() - files.len()..]);
    }
    print_means("all, geometric mean", &rows);
    Ok(())
}
