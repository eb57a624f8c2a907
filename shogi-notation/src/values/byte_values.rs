/// Defines a one-byte type whose only values are its named constants.
///
/// The type wraps a private enum, so `match` on the constants is exhaustive, `Option` of it is one
/// byte, and the optimiser knows that `to_index` is in range.
macro_rules! byte_values {
    (
        $(#[$meta:meta])*
        pub struct $name:ident($repr:ident: $raw:ident) in [$valid:pat];
        $($constant:ident = $value:literal: $doc:literal,)+
    ) => {
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr($raw)]
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum $repr {
            $($constant = $value,)+
        }

        $(#[$meta])*
        ///
        /// It is one byte. The constants are its only values, and work as `match` patterns.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(transparent)]
        pub struct $name($repr);

        impl $name {
            $(#[doc = $doc] pub const $constant: Self = Self($repr::$constant);)+

            /// Every value, in the order of the raw numbers.
            pub const ALL: [Self; [$($value),+].len()] = [$(Self::$constant),+];

            /// The raw number.
            #[inline]
            #[must_use]
            pub const fn raw(self) -> $raw {
                self.0 as $raw
            }

            /// The raw number, for indexing a table.
            #[inline]
            #[must_use]
            pub const fn to_index(self) -> usize {
                self.0 as usize
            }

            /// The value with this raw number, if there is one.
            #[inline]
            #[must_use]
            #[allow(unsafe_code)]
            pub const fn from_index(index: usize) -> Option<Self> {
                match index {
                    // SAFETY: the assertion below shows that the pattern accepts only raw numbers.
                    $valid => Some(unsafe { Self::from_index_unchecked(index) }),
                    _ => None,
                }
            }

            /// # Safety
            ///
            /// `index` must be the raw number of a value.
            #[inline]
            #[allow(unsafe_code)]
            const unsafe fn from_index_unchecked(index: usize) -> Self {
                // SAFETY: the raw numbers are the enum's discriminants.
                Self(unsafe { core::mem::transmute::<u8, $repr>(index as u8) })
            }
        }

        #[allow(clippy::manual_range_patterns)]
        const _: () = {
            let mut index = 0;
            while index <= u8::MAX as usize {
                assert!(matches!(index, $valid) == matches!(index, $($value)|+));
                index += 1;
            }
        };
    };
}

/// Implements `Debug` as `Display`, for values whose usual spelling is the clearest.
macro_rules! debug_as_display {
    ($($name:ty),+) => {$(
        impl core::fmt::Debug for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Display::fmt(self, f)
            }
        }
    )+};
}
