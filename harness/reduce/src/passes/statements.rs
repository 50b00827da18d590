//! Drops runs of statements from every block, the longest runs first.

use crate::edit::Edit;
use crate::nodes::Nodes;
use crate::program::Program;
use crate::search::chunks;

pub fn drop_statements<'a>(program: &'a Program) -> Vec<Edit<'a>> {
    let blocks = Nodes::of_block(&program.module.body).blocks;
    let mut edits = Vec::new();
    // A block is gone through only after those around it, which may take all of it away.
    for block in blocks {
        for run in chunks(block.len()) {
            let length = run.len();
            edits.push(Edit::block(&block[run.start], move |block, at| {
                block.drain(at..at + length);
            }));
        }
    }
    edits
}
