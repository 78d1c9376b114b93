//! The HTTP API.

use std::collections::BTreeMap;

use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post, put};
use axum::{Json, Router};
use helenus::bigdecimal::BigDecimal;
use helenus::uuid::Uuid;
use helenus::{Cursor, Date, ErrorKind, Page, Session, TimeUuid};
use serde::Deserialize;

use crate::store::{self, Attachment, Day, Message, Patch, Profile, Wallet};

/// The routes. It has no authentication: callers say who they are.
pub fn router(db: Session) -> Router {
    Router::new()
        .route("/channels/{channel}/messages", post(post_message))
        .route("/channels/{channel}/days/{day}/messages", get(messages))
        .route("/channels/{channel}/days/{day}/topic", put(set_topic))
        .route("/channels/{channel}/messages/{id}", delete(delete_message))
        .route("/channels/{channel}/online", get(online).post(beat))
        .route("/profiles/{user}", get(profile).patch(patch_profile))
        .route("/usernames/{name}", put(claim))
        .route("/messages/{id}/reactions", get(reactions).post(react))
        .route("/messages/{id}/embedding", put(embed))
        .route("/messages/nearest", post(nearest))
        .route("/wallets/{user}", get(wallet))
        .route("/wallets", put(swap))
        .with_state(db)
}

type Db = State<Session>;
type Reply<T = ()> = Result<T, Failure>;

enum Failure {
    NotFound,
    Conflict,
    Database(helenus::Error),
}

impl From<helenus::Error> for Failure {
    fn from(error: helenus::Error) -> Self {
        Self::Database(error)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let error = match self {
            Self::NotFound => return StatusCode::NOT_FOUND.into_response(),
            Self::Conflict => return StatusCode::CONFLICT.into_response(),
            Self::Database(error) => error,
        };
        let status = match error.kind() {
            ErrorKind::BadPage => {
                return (StatusCode::BAD_REQUEST, error.to_string()).into_response();
            }
            ErrorKind::Unavailable | ErrorKind::Timeout | ErrorKind::Overloaded => {
                StatusCode::SERVICE_UNAVAILABLE
            }
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        eprintln!("{error}");
        status.into_response()
    }
}

/// The day on which a message was posted, in UTC.
fn day_of(id: TimeUuid) -> Date {
    let days = id.timestamp().0.div_euclid(86_400_000);
    Date(
        days.try_into()
            .expect("a timeuuid is within 3,300 years of 1970"),
    )
}

#[derive(Deserialize)]
struct Draft {
    author: Uuid,
    body: String,
    #[serde(default)]
    attachments: Vec<Attachment>,
}

async fn post_message(
    db: Db,
    Path(channel): Path<Uuid>,
    Json(draft): Json<Draft>,
) -> Reply<Json<Message>> {
    let Draft {
        author,
        body,
        attachments,
    } = draft;
    let id = TimeUuid::now();
    let message = Message {
        channel,
        day: day_of(id),
        id,
        topic: None,
        author,
        body,
        attachments,
    };
    store::post(&db, &message).await?;
    Ok(Json(message))
}

#[derive(Deserialize)]
struct Paging {
    size: Option<u32>,
    cursor: Option<Cursor>,
}

async fn messages(
    db: Db,
    Path(day): Path<Day>,
    Query(paging): Query<Paging>,
) -> Reply<Json<Page<Message>>> {
    let size = paging.size.unwrap_or(50).min(500);
    Ok(Json(store::page(&db, day, size, paging.cursor).await?))
}

async fn set_topic(db: Db, Path(day): Path<Day>, Json(topic): Json<Option<String>>) -> Reply {
    Ok(store::set_topic(&db, day, topic).await?)
}

async fn delete_message(db: Db, Path((channel, id)): Path<(Uuid, TimeUuid)>) -> Reply {
    Ok(store::delete(&db, (channel, day_of(id)), id).await?)
}

async fn online(db: Db, Path(channel): Path<Uuid>) -> Reply<Json<Vec<Uuid>>> {
    Ok(Json(store::online(&db, channel).await?))
}

async fn beat(db: Db, Path(channel): Path<Uuid>, Json(user): Json<Uuid>) -> Reply {
    Ok(store::beat(&db, channel, user).await?)
}

async fn profile(db: Db, Path(user): Path<Uuid>) -> Reply<Json<Profile>> {
    store::profile(&db, user)
        .await?
        .map(Json)
        .ok_or(Failure::NotFound)
}

async fn patch_profile(db: Db, Path(user): Path<Uuid>, Json(patch): Json<Patch>) -> Reply {
    Ok(store::patch(&db, user, patch).await?)
}

async fn claim(
    db: Db,
    Path(name): Path<String>,
    Json(user): Json<Uuid>,
) -> Reply<(StatusCode, Json<Uuid>)> {
    let owner = store::claim(&db, &name, user).await?;
    let status = if owner == user {
        StatusCode::OK
    } else {
        StatusCode::CONFLICT
    };
    Ok((status, Json(owner)))
}

async fn reactions(db: Db, Path(id): Path<TimeUuid>) -> Reply<Json<BTreeMap<String, i64>>> {
    Ok(Json(store::reactions(&db, id).await?.into_iter().collect()))
}

async fn react(db: Db, Path(id): Path<TimeUuid>, Json(emoji): Json<String>) -> Reply {
    Ok(store::react(&db, id, &emoji).await?)
}

async fn embed(db: Db, Path(id): Path<TimeUuid>, Json(vector): Json<[f32; 3]>) -> Reply {
    Ok(store::embed(&db, id, vector).await?)
}

async fn nearest(db: Db, Json(vector): Json<[f32; 3]>) -> Reply<Json<Vec<TimeUuid>>> {
    let rows = store::nearest(&db, vector, 10).await?;
    Ok(Json(rows.into_iter().map(|(id,)| id).collect()))
}

async fn wallet(db: Db, Path(user): Path<Uuid>) -> Reply<Json<Wallet>> {
    store::wallet(&db, user)
        .await?
        .map(Json)
        .ok_or(Failure::NotFound)
}

#[derive(Deserialize)]
struct Swap {
    read: Option<BigDecimal>,
    new: Wallet,
}

async fn swap(db: Db, Json(Swap { read, new }): Json<Swap>) -> Reply {
    store::swap(&db, read, new)
        .await?
        .then_some(())
        .ok_or(Failure::Conflict)
}
