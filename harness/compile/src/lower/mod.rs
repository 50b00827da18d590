//! From the tree that the passes leave to a control-flow graph, one function at a time.

mod call;
mod comprehension;
mod condition;
mod exception;
mod expression;
mod function;
mod inlining;
mod pattern;
mod statement;
mod unwind;
mod variable;

use pyparity_syntax::scope::{ScopeId, Scopes};
use pyparity_syntax::{Admitted, Constant, Feature, FeatureSet, Name, Span};
use rustc_hash::FxHashMap;

use crate::assemble::Assembler;
use crate::code::{Code, Global, Op, Operand, Program};
use crate::graph::{BlockId, Catch, Exit, Graph};
use crate::layout::Layout;
use crate::passes::Names;
use function::{Body, Unit};
use unwind::Enclosing;

/// A function that has just been assembled.
pub struct Lowered<'a> {
    pub program: &'a Program,
    pub index: usize,
    pub graph: &'a Graph,
}

pub fn lower(
    admitted: &Admitted,
    names: &Names,
    mut inspect: impl FnMut(Lowered<'_>, &Assembler),
) -> Program {
    let scopes = &admitted.scopes;
    let symbols = scopes[ScopeId::MODULE].symbols.iter();
    let globals =
        symbols.map(|(name, it)| Global { name: name.clone(), assigned: it.bindings > 0 });
    let mut codes = Vec::with_capacity(scopes.iter().len());
    codes.push(Code { name: "<module>".into(), ..Code::default() });
    let mut lowering = Lowering {
        scopes,
        names,
        layout: Layout::of(scopes),
        confused_frames: inlining::confused_frames(scopes),
        defines_truth: admitted.features.intersects(&TRUTH_METHODS),
        program: Program { codes, globals: globals.collect(), ..Program::default() },
        added_globals: FxHashMap::default(),
        common_constants: [None; COMMON_CONSTANTS],
        units: vec![Unit { scope: ScopeId::MODULE, body: Body::Block(&admitted.module.body) }],
        code: 0,
        scope: ScopeId::MODULE,
        graph: Graph::default(),
        catch: None,
        depth: 0,
        enclosing: Vec::new(),
        hidden: Vec::new(),
        held: 0,
        temporaries: Vec::new(),
    };
    let mut assembler = Assembler::default();
    while let Some(&unit) = lowering.units.get(lowering.code) {
        lowering.unit(unit);
        let Lowering { program, graph, code: index, .. } = &mut lowering;
        graph.shorten_edges();
        assembler.assemble(graph, &mut program.codes, *index);
        inspect(Lowered { program, index: *index, graph }, &assembler);
        *index += 1;
    }
    lowering.program
}

const TRUTH_METHODS: FeatureSet = FeatureSet::of(&[Feature::DunderBool, Feature::DunderLen]);

/// `None`, `False`, `True` and small integers, each of which is stored once.
const COMMON_CONSTANTS: usize = 3 + 64;

struct Lowering<'a> {
    scopes: &'a Scopes,
    names: &'a Names,
    layout: Layout,
    confused_frames: Vec<ScopeId>,
    /// Whether asking for a truth value can run the program's own code.
    defines_truth: bool,
    program: Program,
    /// The globals that the scopes do not list.
    added_globals: FxHashMap<Name, u32>,
    common_constants: [Option<Operand>; COMMON_CONSTANTS],
    /// What each code is made from. A function is queued where it is defined.
    units: Vec<Unit<'a>>,

    /// The index of the code being made.
    code: usize,
    scope: ScopeId,
    graph: Graph,
    /// Where an exception goes from here.
    catch: Option<Catch>,
    /// How many values the statements around this one keep on the stack.
    depth: u32,
    enclosing: Vec<Enclosing>,
    /// The locals that hold values for lowering itself. The first `held` are in use.
    hidden: Vec<Operand>,
    held: usize,
    /// The locals for the passes' temporaries, by number.
    temporaries: Vec<Operand>,
}

impl Lowering<'_> {
    fn code(&mut self) -> &mut Code {
        &mut self.program.codes[self.code]
    }

    #[inline]
    fn emit(&mut self, op: Op, span: Span) {
        self.graph.push(op, span);
    }

    fn emit_all<const N: usize>(&mut self, ops: [Op; N], span: Span) {
        ops.into_iter().for_each(|op| self.emit(op, span));
    }

    fn add_blocks<const N: usize>(&mut self) -> [BlockId; N] {
        std::array::from_fn(|_| self.graph.add_block())
    }

    /// Ends the current block and begins another.
    fn end(&mut self, exit: Exit, span: Span, next: BlockId) {
        self.graph.end(exit, span);
        self.graph.begin(next, self.catch);
    }

    /// Falls through into a block.
    fn enter(&mut self, block: BlockId) {
        self.end(Exit::Jump(block), Span::default(), block);
    }

    /// Ends the current block where nothing follows. Whatever is lowered next is never reached.
    fn stop(&mut self, exit: Exit, span: Span) {
        let next = self.graph.add_block();
        self.end(exit, span, next);
    }

    /// Emits an op that returns or raises.
    fn leave(&mut self, op: Op, span: Span) {
        self.emit(op, span);
        self.stop(Exit::Leave, span);
    }

    /// Pops a condition, and goes on only if its truth is `wanted`.
    fn require(&mut self, wanted: bool, otherwise: BlockId, span: Span) {
        let next = self.graph.add_block();
        let (yes, no) = if wanted { (next, otherwise) } else { (otherwise, next) };
        self.end(Exit::Branch { yes, no }, span, next);
    }

    fn set_catch(&mut self, catch: Option<Catch>) {
        if std::mem::replace(&mut self.catch, catch) != catch {
            let next = self.graph.add_block();
            self.enter(next);
        }
    }

    fn constant(&mut self, constant: &Constant) -> Operand {
        let common = match constant {
            Constant::None => 0,
            Constant::Bool(value) => 1 + usize::from(*value),
            Constant::Int(value) => usize::try_from(value).unwrap_or(usize::MAX).saturating_add(3),
            Constant::Ellipsis | Constant::Float(_) | Constant::Str(_) => usize::MAX,
        };
        let constants = &mut self.program.constants;
        let mut add = || {
            constants.push(constant.clone());
            Operand::constant(constants.len() as u32 - 1)
        };
        match self.common_constants.get_mut(common) {
            Some(known) => *known.get_or_insert_with(add),
            None => add(),
        }
    }

    fn load_constant(&mut self, constant: &Constant, span: Span) {
        let operand = self.constant(constant);
        self.emit(Op::Load(operand), span);
    }

    fn load_int(&mut self, value: usize, span: Span) {
        self.load_constant(&Constant::Int(value.into()), span);
    }

    fn site(&mut self, attribute: &str) -> u32 {
        self.program.sites.push(Name::new(self.scopes[self.scope].mangle(attribute)));
        self.program.sites.len() as u32 - 1
    }

    fn keywords<'n>(&mut self, names: impl Iterator<Item = &'n Name>) -> u32 {
        self.program.keywords.push(names.cloned().collect());
        self.program.keywords.len() as u32 - 1
    }
}
