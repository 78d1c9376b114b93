//! Testing what an application does when a write times out or nodes die.
//!
//! `cargo run --example failures` shows one case, and `cargo test --example failures` checks them all.

use helenus::testing::{Fault, TestServer, When};
use helenus::{Lwt, Result, Session, Table};

#[derive(Table)]
#[cql(table = "seats")]
struct Seat {
    #[cql(partition_key)]
    number: i32,
    guest: String,
}

/// Whether the seat is the guest's now.
///
/// After a timeout the claim may or may not stand, so the driver does not repeat it. Here a repeat is
/// safe, because a rejection shows whether it was our own first attempt that took the seat.
async fn book(db: &Session, number: i32, guest: &str) -> Result<bool> {
    let seat = Seat { number, guest: guest.into() };
    let claim = || seat.insert().if_not_exists().lwt(db);
    let outcome = match claim().await {
        Err(error) if error.may_have_applied() => claim().await?,
        outcome => outcome?,
    };
    match outcome {
        Lwt::Applied => Ok(true),
        Lwt::Rejected(current) => Ok(current.row::<Seat>()?.guest == guest),
    }
}

#[tokio::main]
async fn main() -> Result<(), helenus::BoxError> {
    let server = TestServer::builder().nodes(3).start()?;
    let db = Session::connect(server.url()).await?;
    Seat::create(&db).await?;

    server.inject(When::conditional().times(1), Fault::WriteTimeout { applied: true });
    println!("ann has the seat: {}", book(&db, 1, "ann").await?);
    println!("{}", server.requests().table("seats"));
    Ok(())
}

#[cfg(test)]
mod tests {
    use helenus::ErrorKind;

    use super::*;

    #[helenus::testing::test(nodes = 3)]
    async fn a_lost_answer_loses_no_seat(db: Session, server: TestServer) -> Result<()> {
        Seat::create(&db).await?;
        let faults = [true, false]
            .map(|applied| [Fault::WriteTimeout { applied }, Fault::Disconnect { applied }]);
        for (number, fault) in (0..).zip(faults.concat()) {
            let rule = server.inject(When::conditional().times(1), fault);
            assert!(book(&db, number, "ann").await?);
            assert!(!book(&db, number, "bob").await?);
            assert_eq!(rule.hits(), 1);
        }
        Ok(())
    }

    #[helenus::testing::test(nodes = 3)]
    async fn booking_needs_two_nodes_of_three(db: Session, server: TestServer) -> Result<()> {
        Seat::create(&db).await?;
        server.node(0).stop();
        assert!(book(&db, 1, "ann").await?);

        server.node(1).stop();
        assert_eq!(book(&db, 2, "ann").await.unwrap_err().kind(), ErrorKind::Unavailable);

        server.node(1).start();
        assert!(book(&db, 2, "bob").await?);
        Ok(())
    }
}
