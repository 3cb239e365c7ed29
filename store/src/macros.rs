//! Conversions that go field by field. Each names every field or variant on both sides, so one that
//! is added to either does not compile until somebody has decided how it is stored.

/// Ties a struct to its form: `stored_struct!(Type as Form { same, renamed as stored } except { rebuilt })`.
///
/// The fields under `except` are not stored, and come back as their defaults.
#[macro_export]
macro_rules! stored_struct {
    ($type:ty as $form:ident { $($field:ident $(as $stored:ident)?),* $(,)? }
        $(except { $($rebuilt:ident),* })?) => {
        impl $crate::Stored for $type {
            type Form = $crate::form::$form;

            fn to_form(&self) -> Self::Form {
                let Self { $($field,)* $($($rebuilt: _,)*)? } = self;
                $(let $field = $crate::Stored::to_form($field);)*
                $crate::form::$form { $($($stored:)? $field),* }
            }

            fn from_form(form: Self::Form) -> ::core::result::Result<Self, $crate::Fault> {
                let $crate::form::$form { $($($stored:)? $field),* } = form;
                Ok(Self {
                    $($field: $crate::Stored::from_form($field)?,)*
                    $($($rebuilt: Default::default(),)*)?
                })
            }
        }
    };
}

/// Ties an enum to its form: `stored_enum!(Type as Form { Unit, Tuple(a, b), Struct { a, b } })`.
#[macro_export]
macro_rules! stored_enum {
    ($type:ty as $form:ident {
        $($variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?),* $(,)?
    }) => {
        impl $crate::Stored for $type {
            type Form = $crate::form::$form;

            fn to_form(&self) -> Self::Form {
                match self {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? => $crate::form::$form::$variant
                        $(($($crate::Stored::to_form($item)),*))?
                        $({ $($field: $crate::Stored::to_form($field)),* })?,
                )*}
            }

            fn from_form(form: Self::Form) -> ::core::result::Result<Self, $crate::Fault> {
                Ok(match form {$(
                    $crate::form::$form::$variant $(($($item),*))? $({ $($field),* })? => Self::$variant
                        $(($($crate::Stored::from_form($item)?),*))?
                        $({ $($field: $crate::Stored::from_form($field)?),* })?,
                )*})
            }
        }
    };
}

/// Stores a tuple struct as its one field: `stored_newtype!(Type as u64)`.
#[macro_export]
macro_rules! stored_newtype {
    ($type:ident as $form:ty) => {
        impl $crate::Stored for $type {
            type Form = $form;

            fn to_form(&self) -> Self::Form {
                $crate::Stored::to_form(&self.0)
            }

            fn from_form(form: Self::Form) -> ::core::result::Result<Self, $crate::Fault> {
                $crate::Stored::from_form(form).map(Self)
            }
        }
    };
}

/// Has serde go through a type's form. A standard node's state needs it, since saves hold that as serde gives it.
#[macro_export]
macro_rules! serde_by_form {
    ($type:ty) => {
        impl $crate::serde::Serialize for $type {
            fn serialize<S: $crate::serde::Serializer>(
                &self,
                serializer: S,
            ) -> ::core::result::Result<S::Ok, S::Error> {
                $crate::serde::Serialize::serialize(&$crate::Stored::to_form(self), serializer)
            }
        }

        impl<'de> $crate::serde::Deserialize<'de> for $type {
            fn deserialize<D: $crate::serde::Deserializer<'de>>(
                deserializer: D,
            ) -> ::core::result::Result<Self, D::Error> {
                $crate::Stored::from_form($crate::serde::Deserialize::deserialize(deserializer)?)
                    .map_err($crate::serde::de::Error::custom)
            }
        }
    };
}
