//! From a control-flow graph to stack code: finds the stack's depth at each block, drops the blocks
//! that nothing reaches, and lays out the rest with jumps and a handler table.

use crate::code::{Code, Handler, Op};
use crate::graph::{BlockId, Exit, Graph};

/// Keeps its memory from one function to the next.
#[derive(Default)]
pub struct Assembler {
    /// The stack's depth at the start of each block that can be reached.
    depths: Vec<Option<u32>>,
    pending: Vec<BlockId>,
    /// Where each block's ops start.
    addresses: Vec<u32>,
}

impl Assembler {
    /// Fills in the ops, spans, handlers and stack depth of one of the codes.
    pub fn assemble(&mut self, graph: &Graph, codes: &mut [Code], index: usize) {
        codes[index].stack_depth = self.verify(graph, codes);
        self.lay_out(graph, &mut codes[index]);
    }

    /// The blocks that can be reached in the graph that was last assembled.
    pub fn reachable<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = BlockId> + 'a {
        graph.order.iter().copied().filter(|id| self.depths[id.index()].is_some())
    }

    /// Gives the greatest depth. The machine trusts the result, so a fault in lowering panics here.
    fn verify(&mut self, graph: &Graph, codes: &[Code]) -> u32 {
        self.depths.clear();
        self.depths.resize(graph.block_count(), None);
        self.reach(graph.order[0], 0);
        let mut greatest = 0;
        while let Some(id) = self.pending.pop() {
            let block = &graph[id];
            let kept = block.catch.map_or(0, |catch| catch.depth);
            let mut depth = self.depths[id.index()].unwrap_or_default();
            greatest = greatest.max(depth);
            let mut apply = |op: Op| {
                let (taken, left) = op.stack_effect(codes);
                let floor = if matches!(op, Op::Copy(_)) { taken.max(kept) } else { taken + kept };
                assert!(depth >= floor, "{op:?} takes too much from the stack");
                depth = depth - taken + left;
                greatest = greatest.max(depth);
                depth
            };
            let ops = &graph.ops[block.ops.clone()];
            let start = self.depths[id.index()].unwrap_or_default();
            let end = ops.iter().fold(start, |_, &op| apply(op));
            match block.exit {
                Exit::Jump(target) => self.reach(target, end),
                Exit::Branch { yes, no } => {
                    let after = apply(Op::Branch { when: true, target: 0 });
                    self.reach(yes, after);
                    self.reach(no, after);
                }
                Exit::Next { item, done } => {
                    self.reach(item, apply(Op::ForNext { target: 0 }));
                    self.reach(done, end - 1);
                }
                Exit::Leave => assert!(ops.last().is_some_and(leaves), "a block has no end"),
            }
            if let Some(catch) = block.catch {
                self.reach(catch.target, catch.depth + 1);
            }
        }
        greatest
    }

    fn reach(&mut self, id: BlockId, depth: u32) {
        match self.depths[id.index()].replace(depth) {
            Some(known) => assert_eq!(known, depth, "two edges disagree on the stack's depth"),
            None => self.pending.push(id),
        }
    }

    fn lay_out(&mut self, graph: &Graph, code: &mut Code) {
        let mut addresses = std::mem::take(&mut self.addresses);
        addresses.clear();
        addresses.resize(graph.block_count(), 0);
        code.ops.reserve(graph.ops.len() + graph.order.len());
        code.spans.reserve(graph.ops.len() + graph.order.len());
        let mut blocks = self.reachable(graph).peekable();
        while let Some(id) = blocks.next() {
            let (block, start) = (&graph[id], code.ops.len() as u32);
            addresses[id.index()] = start;
            code.ops.extend_from_slice(&graph.ops[block.ops.clone()]);
            code.spans.extend_from_slice(&graph.spans[block.ops.clone()]);
            code.ops.extend(jumps(block.exit, blocks.peek().copied()).into_iter().flatten());
            code.spans.resize(code.ops.len(), block.span);

            let end = code.ops.len() as u32;
            let Some(catch) = block.catch.filter(|_| start < end) else { continue };
            let (target, depth) = (catch.target.index() as u32, catch.depth);
            match code.handlers.last_mut() {
                Some(last) if last.end == start && last.target == target => last.end = end,
                _ => code.handlers.push(Handler { start, end, target, depth }),
            }
        }
        drop(blocks);
        let handlers = code.handlers.iter_mut().map(|handler| &mut handler.target);
        for target in code.ops.iter_mut().filter_map(Op::target_mut).chain(handlers) {
            *target = addresses[*target as usize];
        }
        self.addresses = addresses;
    }
}

/// The ops for an exit, given the block that follows. Their targets are still blocks.
fn jumps(exit: Exit, next: Option<BlockId>) -> [Option<Op>; 2] {
    let label = |id: BlockId| id.index() as u32;
    let jump = |id| (Some(id) != next).then(|| Op::Jump(label(id)));
    match exit {
        Exit::Jump(target) => [jump(target), None],
        Exit::Branch { yes, no } => {
            let (when, target, other) =
                if next == Some(yes) { (false, no, yes) } else { (true, yes, no) };
            [Some(Op::Branch { when, target: label(target) }), jump(other)]
        }
        Exit::Next { item, done } => [Some(Op::ForNext { target: label(item) }), jump(done)],
        Exit::Leave => [None, None],
    }
}

fn leaves(op: &Op) -> bool {
    matches!(op, Op::Return | Op::Raise | Op::RaiseFrom | Op::RaiseHandled | Op::Propagate)
}
