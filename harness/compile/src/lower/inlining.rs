//! Since 3.12 CPython inlines comprehensions, and confuses their variables with others of the same
//! name that pass through from an enclosing scope. Programs that meet this have no one outcome.

use pyparity_syntax::scope::{ScopeId, ScopeKind, Scopes};
use rustc_hash::FxHashMap;

/// The frames in which CPython may confuse two variables.
pub fn confused_frames(scopes: &Scopes) -> Vec<ScopeId> {
    let outwards = |from: ScopeId| std::iter::successors(Some(from), |&id| scopes[id].parent);
    // For a scope and a name that a comprehension inlined in it binds: whether that is in a cell.
    let mut inlined = FxHashMap::<_, bool>::default();
    for (id, scope) in scopes.iter().filter(|(_, it)| it.kind == ScopeKind::Comprehension) {
        for (name, symbol) in scope.symbols.iter().filter(|(_, it)| it.variable.scope == id) {
            for host in outwards(id).skip(1).take_while(|&it| scopes[it].frame == scope.frame) {
                *inlined.entry((host, name)).or_default() |= symbol.is_captured;
            }
        }
    }
    let mut frames = Vec::new();
    for (id, scope) in scopes.iter().skip(1).take_while(|_| !inlined.is_empty()) {
        for (name, symbol) in scope.symbols.iter().filter(|(_, it)| !it.variable.is_global()) {
            for passed in outwards(id).take_while(|&it| it != symbol.variable.scope) {
                let Some(&in_cell) = inlined.get(&(passed, name)) else { continue };
                if in_cell || !scopes[passed].symbols.contains_key(name) {
                    frames.push(scopes[passed].frame);
                }
            }
        }
    }
    frames.sort_unstable();
    frames
}
