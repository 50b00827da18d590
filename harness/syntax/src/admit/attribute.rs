//! The rules for attributes, however a program names them.

use super::Admission;
use crate::tree::*;
use crate::visit::Use;
use crate::{Feature, FeatureSet, Kind, withheld};

/// What a built-in that takes an attribute's name does to the attribute.
pub fn reflection(builtin: &str) -> Option<Use> {
    match builtin {
        "getattr" | "hasattr" => Some(Use::Read),
        "setattr" => Some(Use::Bind),
        "delattr" => Some(Use::Delete),
        _ => None,
    }
}

impl<'a> Admission<'a, '_> {
    pub(super) fn attribute_of(&mut self, value: &'a Expr, name: &'a Name, usage: Use, span: Span) {
        self.need(Feature::Attribute, span);
        self.need_if(usage == Use::Delete, Feature::AttributeDelete, span);
        self.note_private(name, span);
        self.attribute(name, usage, span);
        if value.as_str().is_some_and(|text| name.starts_with("format") && names_attribute(text)) {
            self.offences.outside(value.span, "an attribute in a format string's field", None);
        }
        self.expr(value);
    }

    /// Checks a call such as `getattr(x, "name")`, all but its arguments, if it is one.
    pub(super) fn reflective_call(&mut self, function: &Expr, arguments: &'a [Argument]) -> bool {
        if let Some(builtin) = function.as_name()
            && let Some(usage) = reflection(builtin)
            && self.may_reach_builtin(builtin)
            && let [Argument::Positional(owner), Argument::Positional(name), ..] = arguments
            && let Some(literal) = name.as_str().filter(|_| !owner.is_starred())
        {
            self.need(Feature::Name, function.span);
            self.read_global(builtin, function.span);
            self.attribute(literal, usage, name.span);
            return true;
        }
        false
    }

    pub(super) fn attribute(&mut self, name: &'a str, usage: Use, span: Span) {
        if !withheld::is_dunder(name) {
            if usage == Use::Bind {
                self.defined_attributes.insert(name);
            }
            return self.used_attributes.push((name, span));
        }
        match Feature::named(name).filter(|feature| feature.kind() == Kind::Special) {
            Some(special) => self.need(special, span),
            None if Feature::members_named(name).is_empty() => self.lack_attribute(name, span),
            None => self.need_member(Feature::members_named(name), span),
        }
    }

    /// Judges ordinary names, once it is known which of them the program defines.
    pub(super) fn check_attributes(&mut self) {
        let may_define = self.subset.contains(Feature::UserAttribute);
        for (name, span) in std::mem::take(&mut self.used_attributes) {
            let members = Feature::members_named(name);
            let is_defined = self.defined_attributes.contains(name);
            if !(members.is_empty() || is_defined && may_define) {
                self.need_member(members, span);
            } else if withheld::is_introspection(name)
                || !is_defined && withheld::is_attribute(name)
            {
                self.lack_attribute(name, span);
            } else if may_define {
                self.features.insert(Feature::UserAttribute);
            } else {
                let what = format_args!("the attribute {name}");
                self.offences.outside(span, what, Some(Feature::UserAttribute));
            }
        }
    }

    fn lack_attribute(&mut self, name: &str, span: Span) {
        self.offences.outside(span, format_args!("the attribute {name}"), None);
    }

    /// The subset must have one of these, which share a name.
    fn need_member(&mut self, members: &[Feature], span: Span) {
        let present = FeatureSet::of(members) & self.subset;
        self.features = self.features | present;
        if present.is_empty() {
            let names: Vec<_> = members.iter().map(|member| member.name()).collect();
            self.offences.outside(span, names.join(" or "), members.first().copied());
        }
    }
}

/// Whether a field of a format string, such as `{0.name}`, reads an attribute.
fn names_attribute(format: &str) -> bool {
    let (mut depth, mut in_name, mut in_index) = (0_usize, false, false);
    let mut characters = format.chars().peekable();
    while let Some(c) = characters.next() {
        match c {
            ']' if in_index => in_index = false,
            _ if in_index => {}
            '{' if depth == 0 && characters.next_if_eq(&'{').is_some() => {}
            '{' => (depth, in_name) = (depth + 1, true),
            '}' => (depth, in_name) = (depth.saturating_sub(1), false),
            '[' if in_name => in_index = true,
            '.' if in_name => return true,
            ':' | '!' => in_name = false,
            _ => {}
        }
    }
    false
}
