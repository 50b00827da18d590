//! Gives each variable a slot in its frame, and one in each frame that holds its cell.

use pyparity_syntax::Name;
use pyparity_syntax::scope::{ScopeId, ScopeKind, Scopes, Variable};
use rustc_hash::FxHashMap;

pub struct Layout {
    /// For each scope, where its symbols start in `slots`.
    starts: Vec<usize>,
    /// For each symbol that is a variable of its scope, the slot in that scope's frame.
    slots: Vec<u32>,
    /// The slot in which a frame holds the cell of an outer variable.
    captured: FxHashMap<(ScopeId, Variable), u32>,
    /// By scope. A comprehension's stays empty.
    pub frames: Vec<Frame>,
}

#[derive(Default)]
pub struct Frame {
    /// The parameters, the frame's other variables, and last its captures.
    pub locals: Vec<Name>,
    pub captures: Vec<Variable>,
}

impl Layout {
    pub fn of(scopes: &Scopes) -> Self {
        let mut layout = Self {
            starts: Vec::with_capacity(scopes.iter().len()),
            slots: Vec::new(),
            captured: FxHashMap::default(),
            frames: scopes.iter().map(|_| Frame::default()).collect(),
        };
        layout.starts.push(0);
        for (id, scope) in scopes.iter().skip(1) {
            let locals = &mut layout.frames[scope.frame.index()].locals;
            if matches!(scope.kind, ScopeKind::Class | ScopeKind::GeneratorExpression) {
                // The bases, or the first iterator.
                locals.push(Name::const_new(".0"));
            }
            layout.starts.push(layout.slots.len());
            for (name, symbol) in &scope.symbols {
                layout.slots.push(locals.len() as u32);
                if symbol.variable.scope == id {
                    locals.push(name.clone());
                }
            }
        }
        for (_, scope) in scopes.iter().skip(1) {
            for symbol in scope.symbols.values().filter(|it| !it.variable.is_global()) {
                layout.capture(scopes, scope.frame, symbol.variable);
            }
        }
        layout
    }

    /// Hands a variable's cell down through each frame between its own and this one.
    fn capture(&mut self, scopes: &Scopes, mut frame: ScopeId, variable: Variable) {
        while frame != scopes[variable.scope].frame
            && !self.captured.contains_key(&(frame, variable))
        {
            let Frame { locals, captures } = &mut self.frames[frame.index()];
            self.captured.insert((frame, variable), locals.len() as u32);
            locals.push(scopes.name(variable).clone());
            captures.push(variable);
            frame = scopes[scopes[frame].parent.unwrap_or(ScopeId::MODULE)].frame;
        }
    }

    /// The slot of a variable that is no global, in its own frame or one that captures it.
    #[inline]
    pub fn slot(&self, scopes: &Scopes, frame: ScopeId, variable: Variable) -> u32 {
        if scopes[variable.scope].frame == frame {
            self.slots[self.starts[variable.scope.index()] + variable.index as usize]
        } else {
            self.captured[&(frame, variable)]
        }
    }
}
