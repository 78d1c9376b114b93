//! The data layer. Wide tables are structs, and narrow ones take a checked statement or two.

use helenus::{Cursor, Date, Lwt, MaybeUnset, Page, Result, Session, Table, TimeUuid, Udt, cql};
use helenus::{bigdecimal::BigDecimal, num_bigint::BigInt, uuid::Uuid};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A file that comes with a message.
#[derive(Udt, Serialize, Deserialize)]
pub struct Attachment {
    name: String,
    size: i64,
}

/// A message in a channel.
#[derive(Table, Serialize)]
#[cql(table = "messages")]
pub struct Message {
    /// Where it was posted.
    #[cql(partition_key)]
    pub channel: Uuid,
    /// The time bucket.
    #[cql(partition_key)]
    pub day: Date,
    /// When it was posted.
    #[cql(clustering_key(desc))]
    pub id: TimeUuid,
    /// The channel's topic on that day.
    #[cql(static_column)]
    pub topic: Option<String>,
    /// Who posted it.
    pub author: Uuid,
    /// Its text.
    pub body: String,
    /// Its files.
    pub attachments: Vec<Attachment>,
}

/// What a user says of themselves.
#[derive(Table, Serialize)]
#[cql(table = "profiles")]
pub struct Profile {
    #[cql(partition_key)]
    user: Uuid,
    name: Option<String>,
    bio: Option<String>,
    settings: BTreeMap<String, String>,
}

/// Changes to a profile. A field that is missing stays as it is, and one that is null is cleared.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Patch {
    name: MaybeUnset<Option<String>>,
    bio: MaybeUnset<Option<String>>,
    add: BTreeMap<String, String>,
    remove: Vec<String>,
}

/// A user's money.
#[derive(Table, Serialize, Deserialize)]
#[cql(table = "wallets")]
pub struct Wallet {
    /// Its owner.
    #[cql(partition_key)]
    pub user: Uuid,
    balance: Option<BigDecimal>,
    points: Option<BigInt>,
}

/// One day of a channel.
pub type Day = (Uuid, Date);

/// Stores a message.
pub async fn post(db: &Session, message: &Message) -> Result<()> {
    message.insert().skip_nulls().execute(db).await
}

/// Sets or clears a day's topic.
pub async fn set_topic(db: &Session, day: Day, topic: Option<String>) -> Result<()> {
    let update = Message::update_partition(day).set_topic(topic);
    update.execute(db).await
}

/// `n` of a day's messages, newest first.
pub async fn page(db: &Session, day: Day, n: u32, at: Option<Cursor>) -> Result<Page<Message>> {
    Message::partition(day).page(db, n, at).await
}

/// Deletes a message.
pub async fn delete(db: &Session, (channel, day): Day, id: TimeUuid) -> Result<()> {
    Message::delete((channel, day, id)).execute(db).await
}

/// A user's profile.
pub async fn profile(db: &Session, user: Uuid) -> Result<Option<Profile>> {
    Profile::get(user).optional(db).await
}

/// Changes a profile. Whatever the patch holds, it is one prepared statement.
pub async fn patch(db: &Session, user: Uuid, patch: Patch) -> Result<()> {
    let update = Profile::update(user).set_name(patch.name);
    let update = update.set_bio(patch.bio).add_settings(patch.add);
    update.remove_settings(patch.remove).execute(db).await
}

/// Marks a user as online for 30 seconds.
pub async fn beat(db: &Session, channel: Uuid, user: Uuid) -> Result<()> {
    let beat = cql!("INSERT INTO presence (channel, user) VALUES (:channel, :user) USING TTL 30");
    beat.execute(db).await
}

/// Who is online in a channel.
pub async fn online(db: &Session, id: Uuid) -> Result<Vec<Uuid>> {
    let users = cql!((Uuid,), "SELECT user FROM presence WHERE channel = :id");
    Ok(users.all(db).await?.into_iter().map(|row| row.0).collect())
}

/// Returns the name's owner, who is `user` if it was free.
pub async fn claim(db: &Session, name: &str, user: Uuid) -> Result<Uuid> {
    let claim = cql!("INSERT INTO usernames (name, user) VALUES (:name, :user) IF NOT EXISTS");
    match claim.lwt(db).await? {
        Lwt::Applied => Ok(user),
        Lwt::Rejected(current) => current.row::<(&str, Uuid)>().map(|row| row.1),
    }
}

/// Counts a reaction to a message.
pub async fn react(db: &Session, id: TimeUuid, emoji: &str) -> Result<()> {
    let add = cql!("UPDATE reactions SET n = n + 1 WHERE message = :id AND emoji = :emoji");
    add.execute(db).await
}

/// A message's reactions with their counts.
pub async fn reactions(db: &Session, id: TimeUuid) -> Result<Vec<(String, i64)>> {
    let counts = cql!(
        (String, i64),
        "SELECT emoji, n FROM reactions WHERE message = :id"
    );
    counts.all(db).await
}

/// A user's wallet.
pub async fn wallet(db: &Session, user: Uuid) -> Result<Option<Wallet>> {
    Wallet::get(user).optional(db).await
}

/// Stores `new` if the balance is still the one `read`, which is `None` for a new wallet.
pub async fn swap(db: &Session, read: Option<BigDecimal>, new: Wallet) -> Result<bool> {
    let update = Wallet::update(new.user).set_balance(new.balance);
    let update = update.set_points(new.points).if_balance(read);
    Ok(update.lwt(db).await?.is_applied())
}

/// Stores a message's embedding.
pub async fn embed(db: &Session, id: TimeUuid, v: [f32; 3]) -> Result<()> {
    let store = cql!("INSERT INTO embeddings (message, v) VALUES (:id, :v)");
    store.execute(db).await
}

/// The `n` messages whose embeddings are nearest to `v`.
pub async fn nearest(db: &Session, v: [f32; 3], n: i32) -> Result<Vec<(TimeUuid,)>> {
    let nearest = cql!(
        (TimeUuid,),
        "SELECT message FROM embeddings ORDER BY v ANN OF :v LIMIT :n"
    );
    nearest.all(db).await
}
