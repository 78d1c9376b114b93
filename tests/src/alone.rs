//! Running a test in a process of its own, under a cap on memory and time.

use std::process::Command;

const MARK: &str = "HELENUS_ALONE";

/// 1 GiB of data and 60 seconds of CPU, which a busy machine does not use up as it does wall time.
const CAPPED: &str = r#"ulimit -d 1048576 && ulimit -t 60 && exec "$0" "$@""#;

/// Starts the calling test again in a new process, and runs `test` there. Only Linux has the caps.
///
/// A panic in any thread or task fails the test, and so does a stack overflow or a passed cap.
pub fn alone(test: impl FnOnce()) {
    if std::env::var_os(MARK).is_some() {
        std::panic::set_hook(Box::new(|panic| {
            eprintln!("{panic}");
            std::process::exit(1);
        }));
        return test();
    }
    let (program, thread) = (std::env::current_exe().unwrap(), std::thread::current());
    let mut command = Command::new(&program);
    if cfg!(target_os = "linux") {
        command = Command::new("sh");
        command.args(["-c", CAPPED]).arg(program);
    }
    let name = thread.name().expect("a test's thread has the test's name");
    let output = command.args([name, "--exact", "--nocapture"]).env(MARK, "1").output().unwrap();
    let [out, errors] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(out.contains("1 passed"), "{}\n{errors}", output.status);
}
