//! `UPDATE` and `DELETE`, whose builder is generated for each table.

use super::definition::Definition;
use super::statement::Verb;

/// Updates a row, or else a partition's static columns. `SETS` says whether it changes any yet.
#[derive(Clone, Copy)]
pub struct Update<const ROW: bool, const SETS: bool>;

/// Deletes whole rows.
#[derive(Clone, Copy)]
pub struct Delete;

impl<const ROW: bool, const SETS: bool> Verb for Update<ROW, SETS> {
    fn head(table: &Definition) -> String {
        format!("UPDATE {}", table.qualified())
    }
}

impl Verb for Delete {
    fn head(table: &Definition) -> String {
        format!("DELETE FROM {}", table.qualified())
    }
}

/// A builder whose statement can be run.
#[diagnostic::on_unimplemented(
    message = "this update changes no column",
    label = "call a method such as `set_..` first"
)]
pub trait Complete {}

/// A verb that is about one row.
#[diagnostic::on_unimplemented(
    message = "an update of a partition has no row whose columns it could test",
    label = "only static columns can be in its condition"
)]
pub trait OnRow {}

#[diagnostic::do_not_recommend]
impl<const SETS: bool> OnRow for Update<true, SETS> {}

#[diagnostic::do_not_recommend]
impl OnRow for Delete {}

/// Holds for no type. It guards the methods that a table of counters cannot have.
#[diagnostic::on_unimplemented(
    message = "a counter cannot be set, only added to",
    label = "use `update(key)` with `increment_..` or `decrement_..`"
)]
pub trait SetsCounter {}

/// Gives a table's builder, which wraps a [`Query`](crate::Query), the options and verbs of one.
#[doc(hidden)]
#[macro_export]
macro_rules! __change_methods {
    ($visibility:vis $change:ident $table:ident) => {
        #[allow(dead_code, reason = "few programs use every option")]
        const _: () = {
            // Whatever is named here could hide the table's own name.
            use $crate::__private as __p;

            impl<const __ROW: bool, const __SETS: bool, __S: __p::Steps> $change<__p::Update<__ROW, __SETS>, __S> {
                /// Lets the values that this update writes expire. The time rounds up to whole seconds.
                #[inline]
                $visibility fn ttl(
                    self,
                    time: ::core::time::Duration,
                ) -> $change<__p::Update<__ROW, __SETS>, __p::Then<__S, __p::clause::Ttl, (__p::Seconds,)>> {
                    $change(self.0.then((__p::Seconds(time),)))
                }
            }

            impl<__V: __p::Verb, __S: __p::Steps> $change<__V, __S> {
                /// Applies only if the row exists. Run it with `lwt`.
                #[inline]
                $visibility fn if_exists(self) -> $change<__V, __p::Then<__S, __p::clause::Exists, ()>> {
                    $change(self.0.then(()))
                }

                /// The statement's CQL.
                $visibility fn text(&self) -> &str {
                    self.0.text()
                }

                $crate::__forward_options! { $visibility,
                    consistency(level: $crate::Consistency)
                    serial_consistency(level: $crate::Consistency)
                    timeout(timeout: ::core::time::Duration)
                    idempotent(idempotent: bool)
                    timestamp(microseconds: i64)
                    page_size(rows: u32)
                    traced()
                    payload(name: impl Into<String>, bytes: impl Into<Vec<u8>>)
                    report_to(report: &$crate::Report)
                }
            }

            impl<const __ROW: bool, __S> __p::Complete for $change<__p::Update<__ROW, true>, __S> {}

            impl<__S> __p::Complete for $change<__p::Delete, __S> {}

            impl<__V: __p::Verb + Sync, __S: __p::Steps + Sync> $change<__V, __S>
            where
                Self: __p::Complete,
            {
                /// Runs a write that has no condition.
                #[inline]
                $visibility fn execute(
                    self,
                    db: &$crate::Session,
                ) -> impl ::core::future::Future<Output = $crate::Result<()>> {
                    self.0.execute(db)
                }

                /// Runs a write that has a condition, and says whether it was met.
                #[inline]
                $visibility fn lwt(
                    self,
                    db: &$crate::Session,
                ) -> impl ::core::future::Future<Output = $crate::Result<$crate::Lwt>> {
                    self.0.lwt(db)
                }
            }

            impl<'a, __V: __p::Verb, __S: __p::Steps> $crate::IntoQuery<'a> for $change<__V, __S>
            where
                Self: __p::Complete,
            {
                type Binds = __p::Statement<$table, __V, __S>;
                type Rows = $crate::row::NoRows;

                #[inline]
                fn into_query(self) -> $crate::Query<'a, Self::Binds, Self::Rows> {
                    self.0
                }
            }

            impl<__V, __S> ::core::fmt::Debug for $change<__V, __S> {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    ::core::fmt::Debug::fmt(&self.0, f)
                }
            }
        };
    };
}

/// Forwards options to the wrapped query.
#[doc(hidden)]
#[macro_export]
macro_rules! __forward_options {
    ($visibility:vis, $($name:ident($($parameter:ident: $ty:ty),*))*) => {$(
        #[doc = concat!("The same as `Query::", stringify!($name), "`.")]
        #[inline]
        $visibility fn $name(self, $($parameter: $ty),*) -> Self {
            Self(self.0.$name($($parameter),*))
        }
    )*};
}
