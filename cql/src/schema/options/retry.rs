//! The policies of `speculative_retry` and `additional_write_policy`.

use super::settings::Reason;

/// Checks a policy, and returns it as it is stored.
pub(super) fn normalize(policy: &str) -> Result<String, Reason> {
    let upper = policy.to_ascii_uppercase();
    let normal = match &*upper {
        "ALWAYS" => Some("ALWAYS".to_owned()),
        "NEVER" | "NONE" => Some("NEVER".to_owned()),
        text => percentile(text).or_else(|| delay(text)).or_else(|| hybrid(text)),
    };
    normal.ok_or_else(|| {
        "use ALWAYS, NEVER, a percentile below 100 such as '99p', a time such as '50ms', or 'MIN(99p,50ms)'".to_owned()
    })
}

fn decimal(text: &str) -> Option<f64> {
    text.parse().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.'))
}

fn percentile(text: &str) -> Option<String> {
    let percent = decimal(text.strip_suffix("PERCENTILE").or_else(|| text.strip_suffix('P'))?)?;
    (percent > 0.0 && percent < 100.0)
        .then(|| format!("{}p", (percent * 1e4).round_ties_even() / 1e4))
}

fn delay(text: &str) -> Option<String> {
    Some(format!("{}ms", decimal(text.strip_suffix("MS")?)?.trunc().min(i32::MAX.into())))
}

fn hybrid(text: &str) -> Option<String> {
    let (function, arguments) = text
        .strip_suffix(')')?
        .split_once('(')
        .filter(|(name, _)| matches!(*name, "MIN" | "MAX"))?;
    let (first, second) = arguments.split_once(',')?;
    let (first, second) = (first.trim_end(), second.trim_start());
    let (percentile, delay) =
        percentile(first).zip(delay(second)).or_else(|| percentile(second).zip(delay(first)))?;
    Some(format!("{function}({percentile},{delay})"))
}
