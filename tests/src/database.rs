use std::ops::Deref;

use helenus::testing::TestServer;
use helenus::{Session, SessionBuilder, Version, query};

/// A keyspace of one test's own: on the cluster at `HELENUS_URL` if that is set, and otherwise on a
/// fresh test server. It dereferences to a session in that keyspace.
pub struct TestDb {
    session: Session,
    url: String,
    keyspace: String,
    server: Option<TestServer>,
}

impl TestDb {
    /// A keyspace in which `schema` has been run.
    pub async fn new(schema: &str) -> Self {
        let (server, url) = match std::env::var("HELENUS_URL") {
            Ok(url) => (None, url),
            Err(_) => {
                let server = TestServer::start().unwrap();
                let url = server.url();
                (Some(server), url)
            }
        };
        let keyspace = format!("helenus_{:016x}", fastrand::u64(..));
        let admin = Session::connect(&url).await.unwrap();
        let replicas = admin.nodes().len().min(3);
        let replication =
            format!("{{'class': 'SimpleStrategy', 'replication_factor': {replicas}}}");
        query(format!("CREATE KEYSPACE {keyspace} WITH replication = {replication}"), ())
            .execute(&admin)
            .await
            .unwrap();
        let session = Session::builder().url(&url).keyspace(&keyspace).connect().await.unwrap();
        session.execute_script(schema).await.unwrap();
        Self { session, url, keyspace, server }
    }

    /// The settings for another session in the keyspace.
    pub fn builder(&self) -> SessionBuilder {
        Session::builder().url(&self.url).keyspace(&self.keyspace)
    }

    /// A session in each protocol version.
    pub async fn each_version(&self) -> [Session; 2] {
        let connect = async |version| self.builder().protocol(version).connect().await.unwrap();
        [connect(Version::V4).await, connect(Version::V5).await]
    }

    /// The keyspace's name.
    pub fn name(&self) -> &str {
        &self.keyspace
    }
}

impl Deref for TestDb {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl Drop for TestDb {
    /// Leaves a real cluster as it was. The test's own runtime cannot be blocked on from here.
    fn drop(&mut self) {
        if self.server.is_some() {
            return;
        }
        let drop_keyspace = async {
            let admin = Session::connect(&self.url).await?;
            query(format!("DROP KEYSPACE IF EXISTS {}", self.keyspace), ()).execute(&admin).await
        };
        std::thread::scope(|scope| {
            scope.spawn(|| {
                let runtime =
                    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
                if let Err(error) = runtime.block_on(drop_keyspace) {
                    eprintln!("the keyspace {} is left behind: {error}", self.keyspace);
                }
            });
        });
    }
}
