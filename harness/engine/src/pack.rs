//! Several programs in one file, for a command that is slow to start.

use std::time::Duration;

use memchr::memmem;

use crate::{Ending, Engine, EngineError, Identity, Outcome, Verdict, compare};

/// Printed before each program. It is a small integer so that any implementation can print it.
const SEPARATOR: &str = "918273645";
/// A longer file would risk the time limit of one program, or an implementation's own limits.
const PACK_BYTES: usize = 48 << 10;

/// Runs a batch as a few files, each of which is several programs one after another.
///
/// Programs in one file share their globals, so a packed run is believed only where it gives what
/// the reference gives for that program alone. Every other program is run again by itself.
pub struct Packed<E, R> {
    engine: E,
    reference: R,
}

impl<E: Engine, R: Engine> Packed<E, R> {
    pub fn new(engine: E, reference: R) -> Self {
        Self { engine, reference }
    }

    /// Takes programs for one file from `waiting`. An exception ends the file, so at most one of
    /// them raises, and it comes last.
    fn next_pack(waiting: &mut Vec<usize>, batch: &Batch<'_>, most: usize) -> Vec<usize> {
        let (mut pack, mut raising, mut bytes) = (Vec::new(), None, 0);
        waiting.retain(|&index| {
            let raises = batch.expected[index].ending != Ending::Normal;
            let taken = pack.len() + usize::from(raising.is_some());
            if taken == most || bytes > PACK_BYTES || raises && raising.is_some() {
                return true;
            }
            if raises {
                raising = Some(index)
            } else {
                pack.push(index)
            }
            bytes += batch.sources[index].len();
            false
        });
        pack.extend(raising);
        pack
    }

    /// Sends back to `waiting` the programs that go wrong after the others even on the reference,
    /// as one does that calls a built-in whose name an earlier one has taken.
    fn rehearse(
        &mut self,
        pack: &mut Vec<usize>,
        waiting: &mut Vec<usize>,
        batch: &Batch<'_>,
    ) -> Result<(), EngineError> {
        while pack.len() > 1 {
            let parts = split(self.reference.run(&batch.join(pack))?);
            let disturbed = (0..pack.len())
                .find(|&at| !parts.get(at).is_some_and(|part| batch.agrees(pack[at], part)));
            match disturbed {
                None => break,
                Some(0) => waiting.extend(pack.drain(1..)),
                Some(at) => waiting.push(pack.remove(at)),
            }
        }
        Ok(())
    }
}

impl<E: Engine, R: Engine> Engine for Packed<E, R> {
    fn identity(&self) -> Identity {
        self.engine.identity()
    }

    fn run(&mut self, source: &str) -> Result<Outcome, EngineError> {
        self.engine.run(source)
    }

    fn run_batch(&mut self, sources: &[&str]) -> Result<Vec<Outcome>, EngineError> {
        let batch = Batch { sources, expected: self.reference.run_batch(sources)? };
        let mut outcomes = vec![None; sources.len()];
        let mut waiting: Vec<_> = (0..sources.len()).collect();
        let mut most = usize::MAX;
        while !waiting.is_empty() {
            let mut pack = Self::next_pack(&mut waiting, &batch, most);
            self.rehearse(&mut pack, &mut waiting, &batch)?;
            if let [index] = pack[..] {
                let alone = outcomes[index].insert(self.engine.run(sources[index])?);
                most = most.saturating_add(batch.agrees(index, alone).into());
                continue;
            }
            let parts = split(self.engine.run(&batch.join(&pack))?);
            // A file that never began may not have compiled, because of any program in it.
            most = if parts.is_empty() { pack.len() / 2 } else { most.saturating_mul(2) };
            waiting.splice(..0, pack.drain(parts.len().min(pack.len())..));
            for (index, part) in pack.into_iter().zip(parts) {
                outcomes[index] = batch.agrees(index, &part).then_some(part);
            }
        }
        let alone = |(outcome, source): (Option<_>, &&str)| {
            outcome.map_or_else(|| self.engine.run(source), Ok)
        };
        outcomes.into_iter().zip(sources).map(alone).collect()
    }

    fn run_fresh(&mut self, source: &str) -> Result<Outcome, EngineError> {
        self.engine.run_fresh(source)
    }

    fn set_time_limit(&mut self, limit: Option<Duration>) {
        self.engine.set_time_limit(limit);
    }
}

struct Batch<'a> {
    sources: &'a [&'a str],
    expected: Vec<Outcome>,
}

impl Batch<'_> {
    fn join(&self, pack: &[usize]) -> String {
        pack.iter()
            .flat_map(|&index| ["print(", SEPARATOR, ")\n", self.sources[index], "\n"])
            .collect()
    }

    fn agrees(&self, index: usize, part: &Outcome) -> bool {
        compare(part, &self.expected[index]) == Verdict::Agree
    }
}

/// The outcomes of the programs that a packed run reached.
fn split(packed: Outcome) -> Vec<Outcome> {
    let separator = format!("{SEPARATOR}\n");
    let starts: Vec<_> = memmem::find_iter(&packed.output, &separator).collect();
    let part = |(at, start): (usize, usize)| {
        let rest = &packed.output[start + separator.len()..];
        match starts.get(at + 1) {
            Some(next) => Outcome::new(&rest[..next - start - separator.len()], Ending::Normal),
            None => Outcome::new(rest, packed.ending.clone()),
        }
    };
    starts.iter().copied().enumerate().map(part).collect()
}
