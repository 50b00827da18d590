//! `str.format` and `str.format_map`.

use super::format::write_formatted;
use super::spec::Reader;
use super::{ascii, scanned_receiver, unicode};
use crate::error::{Error, Result};
use crate::native::Args;
use crate::value::Value;
use crate::vm::Vm;

pub fn format(vm: &mut Vm, args: Args) -> Result<Value> {
    fill(vm, args, Source::Arguments(args.without_receiver()))
}

pub fn format_map(vm: &mut Vm, args: Args) -> Result<Value> {
    fill(vm, args, Source::Mapping(&args[1]))
}

fn fill(vm: &mut Vm, args: Args, source: Source) -> Result<Value> {
    let template = scanned_receiver(vm, args)?;
    let mut out = String::with_capacity(template.len() + 16);
    Filler { source, numbering: Numbering::Undecided }.write(vm, template, 0, &mut out)?;
    Ok(out.into())
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Arguments(Args<'a>),
    Mapping(&'a Value),
}

#[derive(Clone, Copy)]
enum Numbering {
    Undecided,
    Manual,
    Automatic { next: usize },
}

/// `{name!conversion:spec}`
struct Field<'a> {
    name: &'a str,
    conversion: Option<char>,
    spec: &'a str,
}

impl<'a> Field<'a> {
    /// Reads from just after the opening brace; none if the field is malformed.
    fn read(reader: &mut Reader<'a>) -> Option<Self> {
        let start = reader.0;
        loop {
            reader.until(['{', '}', '[', ':', '!']);
            if reader.take(['[']).is_none() {
                break;
            }
            reader.until([']']);
        }
        let name = &start[..start.len() - reader.0.len()];
        let conversion = reader.take(['!']).and_then(|_| reader.next());
        let spec = match reader.next()? {
            '}' => "",
            ':' => reader.until_closed(b'{', b'}')?,
            _ => return None,
        };
        Some(Self { name, conversion, spec })
    }
}

struct Filler<'a> {
    source: Source<'a>,
    numbering: Numbering,
}

impl Filler<'_> {
    /// A fault is noticed only when it is reached, after the fields before it are formatted.
    fn write(&mut self, vm: &mut Vm, template: &str, depth: u8, out: &mut String) -> Result<()> {
        if depth == 2 {
            return Err(Error::value_error("Max string recursion exceeded"));
        }
        let mut reader = Reader(template);
        loop {
            out.push_str(reader.until(['{', '}']));
            let Some(brace) = reader.next() else { return Ok(()) };
            if reader.take([brace]).is_some() {
                out.push(brace);
                continue;
            }
            let field = Field::read(&mut reader).filter(|_| brace == '{').ok_or_else(malformed)?;
            let value = self.look_up(vm, field.name)?;
            let value = match field.conversion {
                None | Some('\0') => value,
                Some('s') => vm.str(&value)?,
                Some('r') => vm.repr(&value)?,
                Some('a') => ascii(vm, &value)?,
                Some(_) => return Err(Error::value_error("Unknown conversion specifier")),
            };
            if field.spec.contains('{') {
                let mut spec = String::new();
                self.write(vm, field.spec, depth + 1, &mut spec)?;
                write_formatted(vm, &value, &spec, out)?;
            } else {
                write_formatted(vm, &value, field.spec, out)?;
            }
        }
    }

    fn look_up(&mut self, vm: &mut Vm, name: &str) -> Result<Value> {
        let mut reader = Reader(name);
        let first = reader.until(['.', '[']);
        let mut value = match (self.position(vm, first)?, self.source) {
            (Some(position), Source::Arguments(args)) => {
                args.get(position).cloned().ok_or_else(|| {
                    Error::index_error(format!("Replacement index {position} out of range"))
                })?
            }
            (Some(_), Source::Mapping(_)) => {
                return Err(Error::value_error("Format string contains positional fields"));
            }
            (None, Source::Arguments(args)) => {
                vm.spend(args.keyword_names.len())?;
                args.keyword(first)
                    .cloned()
                    .ok_or_else(|| crate::container::key_error(first.into()))?
            }
            (None, Source::Mapping(mapping)) => vm.get_item(mapping, &first.into())?,
        };
        while let Some(c) = reader.next() {
            if c == '.' {
                return Err(Error::unsupported("an attribute in a format string"));
            }
            let key = reader.until([']']);
            if c != '[' || reader.next().is_none() || key.is_empty() {
                return Err(malformed());
            }
            let key = number(vm, key)?.map_or_else(|| key.into(), Value::from);
            value = vm.get_item(&value, &key)?;
        }
        Ok(value)
    }

    /// The argument that a field's name stands for, unless it is a keyword.
    fn position(&mut self, vm: &mut Vm, name: &str) -> Result<Option<usize>> {
        let (position, numbering) = match (number(vm, name)?, self.numbering) {
            (None, _) if !name.is_empty() => return Ok(None),
            (None, Numbering::Undecided) => (0, Numbering::Automatic { next: 1 }),
            (None, Numbering::Automatic { next }) => {
                (next, Numbering::Automatic { next: next + 1 })
            }
            (Some(position), Numbering::Undecided | Numbering::Manual) => {
                (position, Numbering::Manual)
            }
            (None, Numbering::Manual) | (Some(_), Numbering::Automatic { .. }) => {
                return Err(Error::value_error("cannot mix automatic and manual field numbering"));
            }
        };
        self.numbering = numbering;
        Ok(Some(position))
    }
}

/// The value of a name that is all digits.
fn number(vm: &mut Vm, name: &str) -> Result<Option<usize>> {
    let mut reader = Reader(name);
    Ok(reader.number(|c| unicode::decimal_value(vm, c))?.filter(|_| reader.0.is_empty()))
}

fn malformed() -> Error {
    Error::value_error("malformed field in format string")
}
