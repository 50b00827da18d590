//! The spellings of numbers.

use std::fmt::Write;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::Printer;
use crate::limits::MAX_DIGITS;

impl Printer {
    pub(super) fn int(&mut self, value: &UBig) {
        let start = self.out.len();
        let varied = self.style.varies(self.style.numbers);
        // A decimal digit holds more than 3.32 bits.
        if value.bit_len() * 100 > MAX_DIGITS * 332 {
            _ = write!(self.out, "{value:#x}");
        } else if !varied {
            match u64::try_from(value) {
                Ok(small) => self.put(itoa::Buffer::new().format(small)),
                Err(_) => _ = write!(self.out, "{value}"),
            }
        } else {
            _ = match self.style.below(8) {
                0 | 1 => write!(self.out, "0x{value:x}"),
                2 => write!(self.out, "0X{value:X}"),
                3 => write!(self.out, "0o{value:o}"),
                4 if value.bit_len() <= 130 => write!(self.out, "0b{value:b}"),
                5 => write!(self.out, "0x00{value:X}"),
                _ => write!(self.out, "{value}"),
            };
            self.add_underscore(start);
        }
    }

    pub(super) fn float(&mut self, value: f64) {
        let start = self.out.len();
        if value.is_infinite() {
            return self.put("1e999");
        }
        if !self.style.varies(self.style.numbers) {
            _ = write!(self.out, "{value:?}");
            return;
        }
        let shortest = format!("{value:?}");
        _ = match self.style.below(6) {
            0 => write!(self.out, "{value:e}"),
            1 => write!(self.out, "{value:E}"),
            2 => write!(self.out, "{value:.20e}"),
            3 => write!(self.out, "0{shortest}"),
            4 if shortest.ends_with(".0") => {
                write!(self.out, "{}", &shortest[..shortest.len() - 1])
            }
            4 if shortest.starts_with("0.") => write!(self.out, "{}", &shortest[1..]),
            _ if value >= 1.0 => write!(self.out, "{}", format!("{value:e}").replace('e', "e+")),
            _ => write!(self.out, "{shortest}"),
        };
        self.add_underscore(start);
    }

    /// Sometimes parts two digits of the number that begins at `start`.
    fn add_underscore(&mut self, start: usize) {
        let at = start + self.style.below(self.out.len() - start);
        if let [before, after, ..] = self.out.as_bytes()[at..]
            && before.is_ascii_digit()
            && after.is_ascii_digit()
        {
            self.out.insert(at + 1, '_');
        }
    }
}
