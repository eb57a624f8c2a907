use core::fmt::{self, Alignment, Display, Write};

/// Text that is written in several parts and still honours a width such as `{:>5}`.
pub struct Padded<T>(pub T);

impl<T: Display> Padded<T> {
    /// How many characters the text has.
    pub fn length(&self) -> usize {
        struct Counter(usize);
        impl Write for Counter {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0 += text.chars().count();
                Ok(())
            }
        }
        let mut counter = Counter(0);
        write!(counter, "{}", self.0).map_or(0, |()| counter.0)
    }
}

impl<T: Display> Display for Padded<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spare = f.width().map_or(0, |width| width.saturating_sub(self.length()));
        let before = match f.align() {
            Some(Alignment::Right) => spare,
            Some(Alignment::Center) => spare / 2,
            _ => 0,
        };
        (0..before).try_for_each(|_| f.write_char(f.fill()))?;
        write!(f, "{}", self.0)?;
        (before..spare).try_for_each(|_| f.write_char(f.fill()))
    }
}
