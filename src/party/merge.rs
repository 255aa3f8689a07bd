//! Changing a struct field by field, so that two people can change different fields of one thing.

/// Someone else has changed the same field.
pub struct Clash;

pub trait Merge {
    /// Takes over the fields that differ between `from` and `to`, each of which must still be
    /// as in `from`. After a clash, discard `self`.
    fn merge(&mut self, from: &Self, to: &Self) -> Result<(), Clash>;
}

pub fn merge_field<T: Clone + PartialEq>(field: &mut T, from: &T, to: &T) -> Result<(), Clash> {
    if from == to {
        return Ok(());
    }
    if field != from {
        return Err(Clash);
    }
    field.clone_from(to);
    Ok(())
}

/// Implements [`Merge`]. Every field must be listed, or it does not compile.
macro_rules! merge_by_field {
    ($type:ident { $($field:ident),+ $(,)? }) => {
        impl $crate::party::merge::Merge for $type {
            fn merge(&mut self, from: &Self, to: &Self) -> Result<(), $crate::party::merge::Clash> {
                let Self { $($field),+ } = self;
                $($crate::party::merge::merge_field($field, &from.$field, &to.$field)?;)+
                Ok(())
            }
        }
    };
}
pub(super) use merge_by_field;
