//! `match`. Each pattern is made with a value that it matches, or nearly matches.

use pyparity_syntax::Feature::{self, *};
use pyparity_syntax::{
    Block, Constant, Expr, MatchCase, Name, Pattern, PatternKind as Kind, StmtKind,
};

use crate::Maker;
use crate::helpers::Helper;
use crate::literal::Pool;
use crate::maker::{Context, Form};
use crate::names::Role;
use crate::node::{Build, builtin, dict, for_each, int, list, name, print, string, tuple};
use crate::types::Type;

/// A pattern and an example.
type Sample = (Kind, Expr);

/// Patterns that can fail. The flag says whether they may capture.
const REFUTABLE: &[Form<bool, Sample>] = &[
    (6, &[MatchValue], |maker, _| {
        let value = maker.pattern_constant();
        Some((Kind::Value(value.clone()), value))
    }),
    (4, &[MatchSingleton, BoolConstant, NoneConstant], |maker, _| {
        let value = maker
            .dice
            .among([Constant::None, Constant::Bool(true), Constant::Bool(false)].into_iter())?;
        Some((Kind::Singleton(value.clone()), value.into()))
    }),
    (9, &[MatchSequence, List, Tuple], Maker::sequence_pattern),
    (6, &[MatchMapping, Dict], Maker::mapping_pattern),
    (4, &[MatchClass], Maker::builtin_class_pattern),
    (4, &[MatchClass], Maker::own_class_pattern),
    (5, &[MatchOr], |maker, _| {
        (maker.at.depth > 0).then_some(())?;
        let options = maker.several(2, 3, |maker| maker.deeper(|maker| maker.refutable(false)));
        let (options, mut examples): (Vec<_>, Vec<_>) =
            options.into_iter().collect::<Option<_>>()?;
        let example = examples.swap_remove(maker.dice.below(examples.len()));
        Some((Kind::Or(options), example))
    }),
    (1, &[MatchOr, MatchSequence, MatchAs, MatchValue, List], |maker, &captures| {
        // The alternatives bind the same names in different orders.
        let names = captures.then(|| [maker.capture(), maker.capture()])?;
        let option = |first: usize| {
            let [a, b] = [first, 1 - first]
                .map(|it| Kind::As { pattern: None, name: Some(names[it].clone()) });
            Kind::Sequence(vec![a.into(), Kind::Value(int(first)).into(), b.into()]).into()
        };
        Some((
            Kind::Or(vec![option(0), option(1)]),
            list([int(5), int(maker.dice.below(2)), int(6)]),
        ))
    }),
    (2, &[MatchAs], |maker, &captures| {
        (captures && maker.at.depth > 0).then_some(())?;
        let (pattern, example) = maker.deeper(|maker| maker.refutable(true))?;
        Some((Kind::As { pattern: Some(pattern.into()), name: Some(maker.capture()) }, example))
    }),
];

impl Maker {
    /// A `match` in a loop over subjects, or on a selector where statements only show their path.
    pub fn match_statement(&mut self, (): &()) -> Option<Block> {
        self.may_nest()?;
        let selector = self.variable(|it| it.ty == Type::Pool(Pool::Selector));
        match selector.filter(|_| self.has(MatchValue)) {
            Some(selector) => {
                let first = self.dice.below(2);
                let mut cases = vec![self.selector_case(Kind::Value(int(first)))];
                if self.maybe(50, &[MatchAs]) {
                    cases.push(self.selector_case(Kind::As { pattern: None, name: None }));
                }
                Some(vec![StmtKind::Match { subject: selector.place().into(), cases }.into()])
            }
            None if self.at.repeat < 20 => self.match_over_subjects(2, true),
            None => None,
        }
    }

    fn selector_case(&mut self, pattern: Kind) -> MatchCase {
        let guard = self.maybe(20, &[MatchGuard]).then(|| self.condition());
        MatchCase { pattern: pattern.into(), guard, body: self.block() }
    }

    pub fn match_over_subjects(&mut self, most_cases: usize, has_blocks: bool) -> Option<Block> {
        self.has_all(&[For, Tuple]).then_some(())?;
        let (mut cases, mut subjects) = (Vec::new(), Vec::new());
        let looping = Context { repeat: self.at.repeat * 6, in_loop: true, depth: 2, ..self.at };
        let count = self.dice.between(most_cases.div_ceil(2), most_cases);
        for place in 1..=count {
            let make = |maker: &mut Self| maker.case(place == count, has_blocks);
            let (case, example) = self.within(looping, |maker| maker.scoped(make))?;
            cases.push(case);
            subjects.push(example);
        }
        self.names.forgotten = None;
        subjects.extend(self.several(1, most_cases, Self::stray_subject));
        subjects.extend(self.several(0, most_cases, |maker| maker.pooled(Pool::Tied)));
        let subject = name(&self.names.fresh(""));
        let matched =
            StmtKind::Match { subject: self.perhaps_traced(subject.clone()).into(), cases };
        let mut body = vec![matched.into()];
        if self.tally.risky && self.can_catch() {
            body = self.caught(body);
        }
        Some(vec![for_each(subject, tuple(subjects), body)])
    }

    fn case(&mut self, is_last: bool, has_blocks: bool) -> Option<(MatchCase, Expr)> {
        // What a failed pattern leaves bound is open.
        self.names.forgotten = None;
        let own = self.names.bound.len();
        let (pattern, example) = match is_last && self.maybe(40, &[MatchAs]) {
            true => self.irrefutable(true),
            false => self.refutable(true)?,
        };
        let captured: Vec<_> = self.names.bound[own..].iter().map(|it| it.place()).collect();
        let guard = self.maybe(35, &[MatchGuard]).then(|| match self.dice.among(captured.iter()) {
            Some(value) => self.traced(value.clone()),
            None => self.literal(&Type::Int(1)),
        });
        let mut body = vec![print([self.marker()].into_iter().chain(captured))];
        if has_blocks {
            body.extend(self.side_block());
        }
        Some((MatchCase { pattern, guard, body }, example))
    }

    fn stray_subject(&mut self) -> Expr {
        match self.maybe(20, &[StrConstant]) {
            true => string(self.dice.pick(&["ab", "a", "abc"])),
            false => self.literal(&Type::Any),
        }
    }

    fn capture(&mut self) -> Name {
        let captured = self.names.fresh("");
        self.bind(captured.clone(), Type::Shown, Role::Fixed);
        captured
    }

    fn refutable(&mut self, captures: bool) -> Option<(Pattern, Expr)> {
        let (kind, example) = self.one_of(REFUTABLE, &captures)?;
        let example = if self.dice.percent(12) { self.stray_subject() } else { example };
        Some((kind.into(), example))
    }

    fn irrefutable(&mut self, captures: bool) -> (Pattern, Expr) {
        let name = (captures && self.dice.percent(80)).then(|| self.capture());
        (Kind::As { pattern: None, name }.into(), self.literal(&Type::Any))
    }

    fn subpatterns(&mut self, count: usize, captures: bool) -> Option<(Vec<Pattern>, Vec<Expr>)> {
        (count == 0 || self.at.depth > 0).then_some(())?;
        let one = |maker: &mut Self| match maker.maybe(55, &[MatchAs]) {
            true => Some(maker.irrefutable(captures)),
            false => maker.refutable(captures),
        };
        (0..count).map(|_| self.deeper(one)).collect()
    }

    fn pattern_constant(&mut self) -> Expr {
        match self.dice.below(8) {
            3 | 4 if self.has_strings() => self.pooled(Pool::Word),
            5 if self.has_floats() && self.has_all(&[UnaryOp, USub]) => self.pooled(Pool::Dyadic),
            6 if self.has_all(&[UnaryOp, USub]) => self.small(-1),
            7 => self.helper(Helper::Point).map_or_else(|| int(1), |point| point.attribute("one")),
            _ => int(self.dice.below(3)),
        }
    }

    fn sequence_pattern(&mut self, &captures: &bool) -> Option<Sample> {
        let count = self.dice.pick(&[1, 2, 2, 0, 3]);
        let (mut patterns, mut items) = self.subpatterns(count, captures)?;
        let place = self.dice.below(count + 1);
        let has_star = self.maybe(45, &[MatchStar]);
        if has_star {
            let rest = (captures && self.dice.percent(75)).then(|| self.capture());
            patterns.insert(place, Kind::Star(rest).into());
        }
        if has_star || self.dice.percent(12) {
            items.splice(place..place, (7..self.dice.between(7, 9)).map(int));
        }
        Some((
            Kind::Sequence(patterns),
            if self.dice.percent(50) { tuple(items) } else { list(items) },
        ))
    }

    fn mapping_pattern(&mut self, &captures: &bool) -> Option<Sample> {
        let count = self.dice.pick(&[1, 1, 2, 0]);
        let (patterns, values) = self.subpatterns(count, captures)?;
        let by_word = self.maybe(70, &[StrConstant]);
        let key = |index: usize| if by_word { string(Pool::WORDS[index]) } else { int(index) };
        let mut example: Vec<_> = (0..).map(key).zip(values).collect();
        if self.dice.percent(55) {
            example.insert(0, (key(2), int(9)));
        }
        if self.dice.percent(12) {
            example.pop();
        }
        let rest = (captures && self.dice.percent(60)).then(|| self.capture());
        Some((
            Kind::Mapping { entries: (0..count).map(key).zip(patterns).collect(), rest },
            dict(example),
        ))
    }

    fn builtin_class_pattern(&mut self, &captures: &bool) -> Option<Sample> {
        let classes: &[Feature] = &[
            BuiltinInt,
            BuiltinStr,
            BuiltinBool,
            BuiltinFloat,
            BuiltinList,
            BuiltinTuple,
            BuiltinDict,
        ];
        let class = self.admitted(classes, |it| it)?;
        let count = self.dice.below(2);
        let (positional, _) = self.subpatterns(count, captures)?;
        let example = match class {
            BuiltinInt | BuiltinBool => self.literal(&Type::Bool.or(Type::Int(1))),
            _ => self.stray_subject(),
        };
        Some((Kind::Class { class: builtin(class), positional, keywords: Vec::new() }, example))
    }

    fn own_class_pattern(&mut self, &captures: &bool) -> Option<Sample> {
        let point = self.helper(Helper::Point)?;
        let count =
            if self.dice.percent(8) && self.dare() { 3 } else { self.dice.pick(&[2, 1, 2, 0]) };
        let (mut positional, mut values) = self.subpatterns(count, captures)?;
        let by_position = if count == 3 { 3 } else { self.dice.below(count + 1) };
        let fields = ["x", if self.dice.percent(10) { "absent" } else { "y" }];
        let named = fields.into_iter().skip(by_position).map(Name::from);
        let keywords = named.zip(positional.split_off(by_position)).collect();
        values.resize(2, int(0));
        Some((Kind::Class { class: point.clone(), positional, keywords }, point.call(values)))
    }
}
