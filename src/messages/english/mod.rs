//! The English catalogue. The build writes its phrases and sentences out as TypeScript, so each is worded once.

/// From each row: a function that gives it with its values filled in, and an entry in the list `ALL`.
macro_rules! catalogue {
    ($($key:ident($($value:ident),*) = $english:literal;)*) => {
        use $crate::messages::text::{Entry, Text};

        #[allow(non_camel_case_types, clippy::enum_variant_names, reason = "these are the keys")]
        enum Row {
            $($key,)*
        }

        pub static ALL: &[Entry] = &[$(
            Entry { key: stringify!($key), names: &[$(stringify!($value)),*], english: $english },
        )*];

        $(
            #[allow(dead_code, reason = "some are only said by the figures, or by the TypeScript")]
            pub fn $key($($value: impl std::fmt::Display),*) -> Text {
                // This has the compiler check the names in braces.
                let _ = format_args!($english);
                Text::phrase(&ALL[Row::$key as usize], &[$(&$value),*])
            }
        )*
    };
}

mod notices;
pub mod phrase;
pub mod sentence;
