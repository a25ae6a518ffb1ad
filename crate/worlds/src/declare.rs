//! Declaring a part of a vocabulary once, to make both its table and its Rust names.

pub(crate) use skulk_model::specs::*;

/// An enum, and the table that has one spec for each variant, in the same order.
macro_rules! table {
    ($name:ident, $table:ident: $spec:ty { $($variant:ident => $entry:expr,)+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum $name {
            $($variant,)+
        }

        impl $name {
            pub fn from_index(index: u32) -> Option<Self> {
                [$(Self::$variant,)+].get(index as usize).copied()
            }
        }

        pub(crate) const $table: &[$spec] = &[$($entry,)+];
    };
}

/// A struct of settings, and their table. A `u32` is whole. A change to a `bool` restarts the run,
/// as does one to a number that is marked `restarts`. One that is marked `sparse` is hashed only
/// while it is not at its default, so that adding it leaves the checksums in links as they are.
macro_rules! settings {
    ($name:ident, $table:ident {
        $($field:ident: $kind:ident = $default:literal $(in $low:literal..=$high:literal $($mark:ident)?)?, $doc:literal;)+
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) struct $name {
            $(#[doc = $doc] pub $field: $kind,)+
        }

        impl $name {
            /// Takes one value for each entry of the table. Those left out keep their default.
            pub fn new(values: &[skulk_model::Value]) -> Self {
                let mut values = ($table.iter().enumerate())
                    .map(|(at, spec)| values.get(at).copied().unwrap_or(spec.default));
                let mut next = || values.next().unwrap_or(skulk_model::Value::None);
                Self { $($field: settings!(@read $kind next()),)+ }
            }
        }

        impl std::hash::Hash for $name {
            fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
                $(
                    let is_sparse = false $($(|| settings!(@is sparse $mark))?)?;
                    let value = f64::from(self.$field);
                    if !is_sparse || skulk_model::Value::Number(value) != settings!(@value $kind $default) {
                        if is_sparse {
                            hasher.write(stringify!($field).as_bytes());
                        }
                        hasher.write_u64(value.to_bits());
                    }
                )+
            }
        }

        pub(crate) const $table: &[skulk_model::SettingSpec] = &[$(skulk_model::SettingSpec {
            name: stringify!($field),
            doc: $doc,
            default: settings!(@value $kind $default),
            range: settings!(@range $($low $high)?),
            whole: settings!(@is u32 $kind),
            restarts: settings!(@is bool $kind) $($(|| settings!(@is restarts $mark))?)?,
        },)+];
    };
    (@read bool $value:expr) => { $value.is_true() };
    (@read $kind:ident $value:expr) => { $value.number() as $kind };
    (@value bool $default:literal) => { skulk_model::Value::Bool($default) };
    (@value $kind:ident $default:literal) => { skulk_model::Value::Number($default as f64) };
    (@range) => { (0.0, 1.0) };
    (@range $low:literal $high:literal) => { ($low as f64, $high as f64) };
    (@is u32 u32) => { true };
    (@is bool bool) => { true };
    (@is restarts restarts) => { true };
    (@is sparse sparse) => { true };
    (@is $wanted:ident $kind:ident) => { false };
}

pub(crate) use {settings, table};
