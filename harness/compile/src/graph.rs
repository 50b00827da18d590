//! The control-flow graph of one function: blocks of straight code, and the edges between them.

use std::ops::{Index, Range};

use pyparity_syntax::Span;

use crate::code::Op;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockId(u32);

#[derive(Debug, Default)]
pub struct Graph {
    /// The ops of all blocks. None of them jumps.
    pub ops: Vec<Op>,
    pub spans: Vec<Span>,
    blocks: Vec<Block>,
    /// The blocks in the order in which they were begun. The first is the entry.
    pub order: Vec<BlockId>,
}

#[derive(Debug)]
pub struct Block {
    pub ops: Range<usize>,
    pub exit: Exit,
    /// That of the exit.
    pub span: Span,
    pub catch: Option<Catch>,
}

/// How a block ends.
#[derive(Clone, Copy, Debug)]
pub enum Exit {
    Jump(BlockId),
    /// Pops a condition.
    Branch {
        yes: BlockId,
        no: BlockId,
    },
    /// Pushes the next item of the iterator on the stack, or pops the iterator.
    Next {
        item: BlockId,
        done: BlockId,
    },
    /// The last op returns or raises.
    Leave,
}

/// The edge that an exception takes, with this many values kept beneath it on the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Catch {
    pub target: BlockId,
    pub depth: u32,
}

impl BlockId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Graph {
    /// Empties the graph but for its entry, keeping its memory for the next function.
    pub fn reset(&mut self) {
        self.ops.clear();
        self.spans.clear();
        self.blocks.clear();
        self.order.clear();
        let entry = self.add_block();
        self.order.push(entry);
    }

    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// A block that edges may lead to before it is begun.
    pub fn add_block(&mut self) -> BlockId {
        self.blocks.push(Block {
            ops: 0..0,
            exit: Exit::Leave,
            span: Span::default(),
            catch: None,
        });
        BlockId(self.blocks.len() as u32 - 1)
    }

    #[inline]
    pub fn push(&mut self, op: Op, span: Span) {
        self.ops.push(op);
        self.spans.push(span);
    }

    /// Ends the current block.
    pub fn end(&mut self, exit: Exit, span: Span) {
        let current = &mut self.blocks[self.order[self.order.len() - 1].index()];
        (current.ops.end, current.exit, current.span) = (self.ops.len(), exit, span);
    }

    /// Makes a block the current one, once the one before has ended.
    pub fn begin(&mut self, id: BlockId, catch: Option<Catch>) {
        let block = &mut self.blocks[id.index()];
        (block.ops, block.catch) = (self.ops.len()..self.ops.len(), catch);
        self.order.push(id);
    }

    /// Leads edges past blocks that do nothing but jump.
    pub fn shorten_edges(&mut self) {
        // Backwards, so that a chain of forward jumps is followed once.
        for &id in self.order.iter().rev() {
            let past = |target: BlockId| match &self[target] {
                Block { ops, exit: Exit::Jump(further), .. } if ops.is_empty() => *further,
                _ => target,
            };
            self.blocks[id.index()].exit = match self[id].exit {
                Exit::Jump(target) => Exit::Jump(past(target)),
                Exit::Branch { yes, no } => Exit::Branch { yes: past(yes), no: past(no) },
                Exit::Next { item, done } => Exit::Next { item: past(item), done: past(done) },
                Exit::Leave => Exit::Leave,
            };
        }
    }
}

impl Index<BlockId> for Graph {
    type Output = Block;

    fn index(&self, id: BlockId) -> &Block {
        &self.blocks[id.index()]
    }
}
