use crate::Record;
use serde_json::Value;

impl Record {
    /// The record as a sentence of the fight's story, or `None` if it is mere bookkeeping.
    pub fn sentence(&self) -> Option<String> {
        let template = self.template()?;
        let mut sentence = String::new();
        for (index, part) in template.split(['{', '}']).enumerate() {
            match index % 2 {
                0 => sentence += part,
                _ => sentence += &value_text(self.field(part)),
            }
        }
        Some(sentence)
    }

    fn template(&self) -> Option<&'static str> {
        let text = |field| self.field(field).as_str();
        let has = |field| !self.field(field).is_null();
        Some(match self.event() {
            "key_changed" if self.is_state => "{agent}'s {key} is now {value}",
            "route_point_reached" => "{agent} patrols past point {point} of its route",
            "noise_made" if !has("agent") => "a noise rings out at {position}",
            "sensed" => match text("sense")? {
                "sight" => "{agent} sees {source}",
                "hearing" => "{agent} hears a noise at {position}",
                "team" => "{agent} is warned of {source} by an ally",
                "touch" => "{agent} bumps into {source}",
                _ => return None,
            },
            "lost" if text("sense") == Some("sight") => "{agent} loses sight of {source}",
            "awareness_changed" if text("old") == Some("aware") => {
                "{agent} loses track of {source}"
            }
            "awareness_changed" if text("new") == Some("suspicious") => {
                "{agent} is suspicious of {source}"
            }
            "threat_target_changed" if has("target") => "{agent} fears {target} the most",
            "target_changed" if has("target") => "{agent} takes on {target}",
            "role_changed" if has("new") => "{agent} takes the role {new} against {target}",
            "query_finished" if self.field("picked") == 0 => "{agent} finds no spot to {query}",
            "query_finished" => "{agent} picks a spot to {query}",
            "query_failed" => "{agent} cannot run the query {query}: {cause}",
            "ability_started" | "player_ability" if has("target") => {
                "{agent} uses {ability} on {target}"
            }
            "ability_started" | "player_ability" => "{agent} uses {ability}",
            "ability_ended" if text("reason") != Some("completed") => {
                "{agent}'s {ability} is cut short"
            }
            "ability_refused" => "{agent} cannot use {ability}: {reason}",
            "hit" if has("agent") => "{agent} hits {target} for {damage}, leaving {health}",
            "hit" => "{target} takes {damage} damage, leaving {health}",
            "missed" => "{agent}'s {ability} misses",
            "parried" => "{agent} parries {attacker}'s {ability}",
            "dodged" => "{agent} dodges {attacker}'s {ability}",
            "healed" => "{agent} heals {target} to {health}",
            "taunted" => "{agent} taunts",
            "set_changed" if has("old") && has("new") => "{agent} switches to the set {new}",
            "feinted" => "{agent}'s {action} is a feint",
            "leader_changed" if has("old") => "{agent} takes over {squad} from {old}",
            "job_changed" if has("new") => "{agent} takes the job {new}",
            "bark_started" if has("replying_to") => "{agent} answers {replying_to}: “{line}”",
            "bark_started" => "{agent} calls out: “{line}”",
            "cover_taken" if self.field("low") == true => "{agent} picks low cover at {position}",
            "cover_taken" => "{agent} picks high cover at {position}",
            "cover_left" if text("cause") != Some("left") => {
                "{agent} gives up its cover, as it is {cause}"
            }
            "object_used" => "{agent} uses {thing}",
            "object_failed" => "{agent} cannot use a {object}: {cause}",
            "noticed" => "{agent} notices {thing} as {tag}",
            "landed" => "{agent}'s {ability} lands at {position}",
            "exploded" => "{agent}'s {ability} goes off",
            "call_refused" => "a call for {agent} is refused: {cause}",
            "stuck" => "{agent} is stuck",
            "died" => "{agent} dies",
            "log" => "{agent}: {text}",
            "note" => "{text}",
            "agent_failed" => "{agent} breaks down: {cause}",
            _ => return None,
        })
    }
}

fn value_text(value: &Value) -> String {
    match value {
        Value::Null => "nobody".into(),
        Value::String(text) => text.replace(char::is_control, " "),
        Value::Number(number) => number.as_f64().map_or_else(String::new, |n| {
            ((n * 10.0).round() / 10.0 + 0.0).to_string()
        }),
        Value::Array(items) => format!(
            "({})",
            items.iter().map(value_text).collect::<Vec<_>>().join(", ")
        ),
        other => other.to_string(),
    }
}
