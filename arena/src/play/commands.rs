//! Carrying out the world's commands. Moves and facing reach the bodies through steering.

use super::Arena;
use foeman::{Answer, Command, CommandKind};

impl Arena {
    pub(super) fn carry_out_commands(&mut self) {
        let is_own = |it: &Command| {
            matches!(
                it.kind,
                CommandKind::StartAbility { .. } | CommandKind::Stop { .. }
            )
        };
        let commands: Vec<Command> = self.world.drain_commands().filter(is_own).collect();
        for command in commands {
            let Some(who) = self
                .index_of(command.agent)
                .filter(|who| self.bodies[*who].active)
            else {
                continue;
            };
            match command.kind {
                CommandKind::StartAbility {
                    handle,
                    ability,
                    context,
                    ..
                } => {
                    let logged = self.log.len();
                    let answer = match self.start_ability(who, &ability, &context, Some(handle)) {
                        Ok(()) => Answer::Accepted,
                        Err(reason) => Answer::Refused(reason.into()),
                    };
                    // The start belongs in the log ahead of the telegraph that it has caused.
                    let telegraphs = self.log.split_off(logged);
                    self.world.answer(handle, answer);
                    self.take_events();
                    self.log.extend(telegraphs);
                }
                CommandKind::Stop { handle, .. } => self.bodies[who]
                    .running
                    .retain(|play| play.handle != Some(handle)),
                _ => {}
            }
        }
    }
}
