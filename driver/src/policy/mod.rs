//! The choices that you can make differently: where a request goes, when it is tried again, and
//! how to log in.

mod authenticate;
mod balance;
mod retry;

pub(crate) use authenticate::Password;
pub use authenticate::{Authenticator, Challenge};
pub use balance::{LoadBalancer, Nearest, Route};
pub use retry::{NoRetry, RetryPolicy, StandardRetry};
