use pyparity_compile::code::{Code, Op};
use pyparity_compile::{compile, dump};
use pyparity_syntax::limits::MAX_TREE_DEPTH;

use crate::admit;

fn code(source: &str, index: usize) -> Code {
    compile(admit(source)).codes.swap_remove(index)
}

fn has(source: &str, wanted: Op) -> bool {
    compile(admit(source)).codes.iter().any(|code| code.ops.contains(&wanted))
}

#[test]
fn a_round_of_a_while_loop_takes_one_jump() {
    let mut ops = code("while i < n:\n    i = f\n", 0).ops;
    let targets: Vec<_> = ops.iter_mut().filter_map(Op::target_mut).map(|it| *it).collect();
    // One leads to the test at the start, and the other from the test back to the body.
    assert_eq!(targets, [3, 1]);
}

#[test]
fn a_condition_branches_without_making_a_value() {
    let ops = code("if not (a and b < c < d or e):\n    f()\n", 0).ops;
    assert!(!ops.iter().any(|op| matches!(op, Op::Unary(_) | Op::Copy(_))), "{ops:?}");
}

#[test]
fn code_that_nothing_reaches_is_dropped() {
    assert_eq!(code("def f():\n    return 1\n    g()\n", 1).ops.len(), 2);
}

#[test]
fn each_finally_block_is_compiled_once() {
    let level = |depth: usize| {
        let pad = " ".repeat(depth + 2);
        format!("{pad}try:\n{pad} if a: return\n{pad} if b: break\n{pad}finally:\n")
    };
    let levels: String = (0..15).map(level).collect();
    let ops = code(&format!("def f():\n for a in b:\n{levels}{:17}g()\n", ""), 1).ops;
    assert_eq!(ops.iter().filter(|op| matches!(op, Op::Call(0))).count(), 1);
}

#[test]
fn a_handler_keeps_the_iterators_of_the_loops_around_it() {
    let code = code("for a in b:\n for c in d:\n  try: e\n  except: pass\n", 0);
    assert_eq!(code.handlers[0].depth, 2);
    assert!(code.handlers.is_sorted_by(|a, b| a.end <= b.start));
}

#[test]
fn a_cell_is_handed_down_through_a_function_that_does_not_name_it() {
    let codes = compile(admit("def f(a, b):\n def g(c):\n  return lambda: b\n")).codes;
    assert_eq!([&codes[2].captures[..], &codes[3].captures], [[1], [1]]);
    assert_eq!(codes[3].qualifier, "f.<locals>.g.<locals>.");
}

#[test]
fn a_name_that_inlining_confuses_in_cpython_is_noted() {
    let inner = |body| format!("def f(x):\n def g():\n  {body}\n");
    for body in ["[x for x in a], lambda: x", "[lambda: x for x in a], x"] {
        assert!(has(&inner(body), Op::VersionDependent), "{body}");
    }
    assert!(!has(&inner("[x for x in x]"), Op::VersionDependent));
}

#[test]
fn asking_twice_for_a_truth_value_is_noted_where_it_can_show() {
    let class = "class C:\n def __bool__(self): return True\n";
    let noted = |source: &str| has(source, Op::VersionDependentForInstance);
    assert!(noted(&format!("{class}x = a and b or c")));
    assert!(!noted(&format!("{class}if a and b or c: pass")));
    assert!(!noted("x = a and b or c"));
}

#[test]
fn the_deepest_trees_compile_on_a_main_threads_stack() {
    let depth = MAX_TREE_DEPTH - 5;
    let sources = [
        format!("1{}", " + a".repeat(depth)),
        format!("{}1", "lambda: ".repeat(depth)),
        format!("a{}", ".b()".repeat(depth / 2)),
        format!("if a: pass\n{}", "elif a: assert b\n".repeat(depth)),
        format!("[1{}]", " for a in b".repeat(depth)),
    ];
    let thread = std::thread::Builder::new().stack_size(8 << 20);
    let sizes = thread.spawn(|| {
        sources.map(|it| compile(admit(&it)).codes.iter().map(|code| code.ops.len()).sum::<usize>())
    });
    assert!(sizes.unwrap().join().unwrap().iter().all(|&size| size >= depth));
}

#[test]
fn the_listing_shows_source_lines_and_what_operands_mean() {
    let source = "def f(n):\n    return n.real + 'é'\n";
    let listing = dump::listing(&compile(admit(source)), source);
    for part in ["code 1: f", "# 2: return n.real + 'é'", "; n", "; .real", "; \"é\""] {
        assert!(listing.contains(part), "{part} in {listing}");
    }
}

#[test]
fn the_graph_has_each_kind_of_edge_and_keeps_text_as_text() {
    let graph = dump::graphviz(admit("for a in b:\n try:\n  if a: f('\"]')\n except: pass\n"));
    for part in ["label=true", "label=false", "label=item", "label=done", "dashed", r#"'\"]'"#] {
        assert!(graph.contains(part), "{part} in {graph}");
    }
}
