//! Runs passes to a fixed point.

use pyparity_syntax::{FeatureSet, parse, print};

use crate::edit::Edit;
use crate::passes::{self, Pass, Stage};
use crate::program::Program;
use crate::search::Search;
use crate::size::Size;
use crate::{Oracle, text};

/// Reduces under one oracle, and remembers its verdicts from one run to the next.
pub struct Reducer<'a> {
    search: Search<'a>,
}

impl<'a> Reducer<'a> {
    pub fn new(subset: FeatureSet, oracle: &'a dyn Oracle) -> Self {
        Self { search: Search::new(subset, oracle) }
    }

    /// Reduces a program for which the oracle holds, with the passes of one stage.
    pub fn run(&self, source: &str, stage: Stage) -> String {
        let mut source = source.to_owned();
        let mut program = loop {
            let Ok(module) = parse(&source) else { return source };
            let reprinted = print(&module);
            if (reprinted == source || self.search.holds(&reprinted))
                && let Some(program) = self.program(reprinted)
            {
                break program;
            }
            if !text::shrink(&self.search, &mut source) {
                return source;
            }
        };
        // Each group of passes waits until the coarser ones before it can do no more.
        let groups = stage.groups();
        let mut group = 0;
        while let Some(passes) = groups.get(group) {
            let mut changed = false;
            for &pass in *passes {
                changed |= self.run_pass(&mut program, pass, stage);
            }
            group = if changed { 0 } else { group + 1 };
        }
        program.source
    }

    fn program(&self, source: String) -> Option<Program<'a>> {
        Program::new(source, self.search.subset, self.search.oracle)
    }

    /// Goes once through the edits of a pass, and says whether any was kept.
    fn run_pass(&self, program: &mut Program<'a>, pass: Pass, stage: Stage) -> bool {
        let mut changed = false;
        let mut sweeping = stage.shrinks();
        let mut start = 0;
        let mut length_at_start = program.source.len();
        while let Some((index, next)) = self.first_kept(program, pass, start, stage) {
            *program = next;
            changed = true;
            // An edit often cuts the last use of a long chain of definitions.
            if sweeping && !passes::drop_unused(program).is_empty() {
                match self.first_kept(program, passes::drop_unused, 0, stage) {
                    Some((_, swept)) => *program = swept,
                    None => sweeping = false,
                }
            }
            // The edits before this one have just failed, and will again unless much has changed.
            start = index;
            if program.source.len() * 4 < length_at_start * 3 {
                (start, length_at_start) = (0, program.source.len());
            }
        }
        changed
    }

    fn first_kept(
        &self,
        program: &Program<'a>,
        pass: Pass,
        start: usize,
        stage: Stage,
    ) -> Option<(usize, Program<'a>)> {
        if self.search.oracle.stopped() {
            return None;
        }
        let edits: Vec<Edit> = pass(program);
        let (index, source) = self.search.first(start..edits.len(), |index| {
            let module = edits[index].applied_to(&program.module);
            let source = print(&module);
            let is_progress = source != program.source
                && (!stage.shrinks() || Size::of(&module, &source) < program.size);
            is_progress.then_some(source)
        })?;
        Some((index, self.program(source)?))
    }
}
