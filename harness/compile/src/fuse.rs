//! Joins runs of instructions into single ones that do the same, so that the machine dispatches
//! less and borrows variables instead of copying them to the stack.

use crate::code::{Code, Op};

/// Fuses in place. No run reaches across a jump's target or the edge of a handler's range.
pub(crate) fn fuse(code: &mut Code) {
    const STARTS_RUN: u32 = 1;
    // Marks where runs must start, and then holds where each of those ops has moved to.
    let mut places = vec![0; code.ops.len() + 1];
    for_each_label(code, |label| places[*label as usize] = STARTS_RUN);

    let (mut length, mut floor) = (0, 0);
    for (index, place) in places.iter_mut().enumerate() {
        if *place == STARTS_RUN {
            floor = length;
        }
        *place = length as u32;
        let Some(&(mut op)) = code.ops.get(index) else { break };
        let mut span = code.spans[index];
        while length > floor {
            let Some(joined) = join(code.ops[length - 1], op) else { break };
            length -= 1;
            // A traceback should point at what can fail, which a store or a branch seldom does.
            if matches!(op, Op::Store(_) | Op::Branch { .. } | Op::Return) {
                span = code.spans[length];
            }
            op = joined;
        }
        (code.ops[length], code.spans[length]) = (op, span);
        length += 1;
    }
    code.ops.truncate(length);
    code.spans.truncate(length);
    for_each_label(code, |label| *label = places[*label as usize]);
}

fn for_each_label(code: &mut Code, mut visit: impl FnMut(&mut u32)) {
    code.ops.iter_mut().filter_map(Op::target_mut).for_each(&mut visit);
    for handler in &mut code.handlers {
        [&mut handler.start, &mut handler.end, &mut handler.target]
            .into_iter()
            .for_each(&mut visit);
    }
}

fn join(first: Op, second: Op) -> Option<Op> {
    use Op::*;
    Some(match (first, second) {
        (Load(from), Store(into)) => Move { from, into },
        (Load(value), Return) => ReturnOf(value),
        (Load(right), Binary(operation)) => BinaryWith { operation, right },
        (Load(left), BinaryWith { operation, right }) => BinaryOf { operation, left, right },
        (Binary(operation), Store(into)) => BinaryInto { operation, into },
        (BinaryWith { operation, right }, Store(into)) => BinaryWithInto { operation, right, into },
        (BinaryOf { operation, left, right }, Store(into)) => {
            BinaryOfInto { operation, left, right, into }
        }
        (Compare(op), Branch { when, target }) => BranchCompare { op, when, target },
        (Load(right), BranchCompare { op, when, target }) => {
            BranchCompareWith { op, when, right, target }
        }
        (Load(left), BranchCompareWith { op, when, right, target }) => {
            BranchCompareOf { op, when, left, right, target }
        }
        (Load(index), GetItem) => GetItemWith { index },
        (Load(container), GetItemWith { index }) => GetItemOf { container, index },
        (Load(index), SetItem) => SetItemWith { index },
        (Load(container), SetItemWith { index }) => SetItemOf { container, index },
        (Load(owner), GetAttribute { site }) => GetAttributeOf { owner, site },
        (Load(owner), SetAttribute { site }) => SetAttributeOf { owner, site },
        (Load(owner), GetMethod { site }) => GetMethodOf { owner, site },
        _ => return None,
    })
}
