//! Classes whose bodies are random statements. Their variables live on as attributes.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{Block, Parameter, ParameterKind, StmtKind};

use crate::Maker;
use crate::maker::Context;
use crate::names::{Binding, Frame, Role};
use crate::node::{Build, assign, class, name, parameter};

impl Maker {
    pub fn class_statement(&mut self, (): &()) -> Option<Block> {
        self.may_nest()?;
        (self.has_all(&[Attribute, UserAttribute])
            && (self.at.level == 0 || self.has(NestedClass)))
        .then_some(())?;
        let class_name = self.names.fresh("C");
        let decorators = self.decorators(ClassDecorator);
        let inside = Context { nesting: self.at.nesting - 1, ..self.at.inside(Frame::Class, 1) };
        let outer = (self.returns.take(), self.yields.take());
        let own = self.names.bound.len();
        let mut body = Block::new();
        self.within(inside, |maker| {
            if !maker.theme.control {
                maker.statement_by(&mut body, |maker| maker.declaration(&()));
            }
            maker.statements(1, 2, &mut body);
            if maker.maybe(50, &[FunctionDef, Arguments, Arg]) {
                maker.statement_by(&mut body, |maker| maker.function(&()));
            }
        });
        (self.returns, self.yields) = outer;
        let members = self.names.bound.split_off(own);
        let mut definition = class(&class_name, Vec::new(), body);
        if let StmtKind::ClassDef(made) = &mut definition.kind {
            made.decorators = decorators;
        }
        let instance = self.names.fresh("");
        let mut out = vec![definition, assign(name(&instance), name(&class_name).call([]))];
        // In a class, names of the enclosing class are out of sight, and so are their attributes.
        let (home, level) = (self.at.frame, self.at.level);
        for member in members.into_iter().filter(|it| it.owner.is_none()) {
            let member = Binding { owner: Some(instance.clone()), home, level, ..member };
            if !member.is_variable() {
                self.drive(&member, &mut out);
                self.names.bound.push(member);
            } else if let Some(attribute) = as_attribute(member) {
                let of_class = Binding { owner: Some(class_name.clone()), ..attribute.clone() };
                self.names.bound.extend([of_class, attribute]);
            }
        }
        out.extend(self.print_state(own));
        Some(out)
    }

    /// A method's first parameter. Through it the method sees the class's variables so far.
    pub fn receiver_parameter(&mut self) -> Parameter {
        let receiver = self.names.fresh("self_");
        let level = self.at.level;
        let members = self.names.bound.iter();
        let members =
            members.filter(|it| it.level + 1 == level && it.owner.is_none() && it.is_variable());
        let attributes: Vec<_> = members.cloned().filter_map(as_attribute).collect();
        for attribute in attributes {
            let owner = Some(receiver.clone());
            self.names.bound.push(Binding { owner, home: Frame::Function, level, ..attribute });
        }
        parameter(&receiver, ParameterKind::Plain, None)
    }
}

/// A function kept in a class would turn into a method, so only data is used as an attribute.
fn as_attribute(variable: Binding) -> Option<Binding> {
    let role = if matches!(variable.role, Role::Fresh(_)) { Role::Plain } else { variable.role };
    (!variable.ty.is_lazy()).then_some(Binding { role, ..variable })
}
