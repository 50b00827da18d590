//! The compiler's stages as text.

use std::fmt::Write;

use pyparity_syntax::{Admitted, Lines, print_expr};

use crate::assemble::Assembler;
use crate::code::{Code, Location, Op, Operand, Program};
use crate::graph::Exit;
use crate::lower::{Lowered, lower};
use crate::passes;

/// The control-flow graph of each function, for Graphviz. Dashed edges are those of exceptions.
pub fn graphviz(mut program: Admitted) -> String {
    let mut text = String::from("digraph program {\n  node [shape=box fontname=monospace]\n");
    let names = passes::run(&mut program, passes::ALL, |_, _| {});
    lower(&program, &names, |lowered, assembler| cluster(&mut text, &lowered, assembler));
    text + "}\n"
}

fn cluster(text: &mut String, lowered: &Lowered<'_>, assembler: &Assembler) {
    let &Lowered { program, index, graph } = lowered;
    let code = &program.codes[index];
    let escaped =
        |label: &str| label.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
    _ = writeln!(text, "  subgraph cluster_{index} {{");
    _ = writeln!(text, "    label=\"{}{}\"", code.qualifier, code.name);
    for id in assembler.reachable(graph) {
        let (block, from) = (&graph[id], id.index());
        let lines = graph.ops[block.ops.clone()].iter().map(|&op| describe(op, code, program));
        let label: String = lines.map(|line| escaped(&line) + r"\l").collect();
        _ = writeln!(text, "    b{index}_{from} [label=\"{label}\"]");
        let mut edges = match block.exit {
            Exit::Jump(target) => vec![(target, "")],
            Exit::Branch { yes, no } => vec![(yes, "label=true"), (no, "label=false")],
            Exit::Next { item, done } => vec![(item, "label=item"), (done, "label=done")],
            Exit::Leave => Vec::new(),
        };
        edges.extend(block.catch.map(|catch| (catch.target, "style=dashed")));
        for (to, style) in edges {
            _ = writeln!(text, "    b{index}_{from} -> b{index}_{} [{style}]", to.index());
        }
    }
    text.push_str("  }\n");
}

/// The stack code of each function, under the lines of source that it came from.
pub fn listing(program: &Program, source: &str) -> String {
    const MAX_SHOWN: usize = 100;
    let lines = Lines::new(source);
    let mut text = String::new();
    for (index, code) in program.codes.iter().enumerate() {
        let Code { qualifier, name, locals, stack_depth, .. } = code;
        let gap = if index == 0 { "" } else { "\n" };
        _ = writeln!(text, "{gap}code {index}: {qualifier}{name}, stack depth {stack_depth}");
        if !locals.is_empty() {
            _ = writeln!(text, "  locals: {}", locals.join(" "));
        }
        let mut shown = 0;
        for (address, (&op, span)) in code.ops.iter().zip(&code.spans).enumerate() {
            let line = lines.line(span.start);
            if span.end > 0 && std::mem::replace(&mut shown, line) != line {
                _ = writeln!(text, "  # {line}: {:.MAX_SHOWN$}", lines.text(line).trim());
            }
            _ = writeln!(text, "  {address:>4}  {}", describe(op, code, program));
        }
        for handler in &code.handlers {
            let crate::code::Handler { start, end, target, depth } = handler;
            _ = writeln!(text, "  on an exception in {start}..{end}: to {target}, depth {depth}");
        }
    }
    text
}

/// An op, with what its operands and its attribute stand for.
fn describe(op: Op, code: &Code, program: &Program) -> String {
    let meaning = |operand: Operand| match operand.location() {
        Location::Local(slot) => code.locals[slot as usize].to_string(),
        Location::Global(index) => program.globals[index as usize].name.to_string(),
        Location::Constant(index) => print_expr(&program.constants[index as usize].clone().into()),
    };
    let text = format!("{op:?}");
    // Reading the numbers back from the text serves every op.
    let words: Vec<_> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let meanings = words.array_windows().filter_map(|&[kind, number]| {
        let number = number.parse().ok()?;
        Some(match kind {
            "Local" | "slot" | "MakeCell" | "StoreCell" => meaning(Operand::local(number)),
            "Global" => meaning(Operand::global(number)),
            "Constant" => meaning(Operand::constant(number)),
            "site" => format!(".{}", program.sites[number as usize]),
            "keywords" => program.keywords[number as usize].join(" "),
            "code" => program.codes[number as usize].name.to_string(),
            _ => return None,
        })
    });
    match &meanings.collect::<Vec<_>>()[..] {
        [] => text,
        meanings => format!("{text}  ; {}", meanings.join(", ")),
    }
}
