//! The manual's page of commands, held against `--help`.

use crate::sandbox::Sandbox;

const PAGE: &str = include_str!("../../../docs/cli.md");

fn flags(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c != '-' && !c.is_ascii_lowercase());
    words.filter(|word| word.starts_with("--") && word.ends_with(char::is_alphabetic))
}

#[test]
fn the_page_has_every_command_and_only_flags_that_exist() {
    let sandbox = Sandbox::with(&[]);
    let overview = sandbox.run("--help").text();
    let (_, commands) = overview.split_once("Commands:\n").unwrap();
    let commands = commands
        .lines()
        .map_while(|line| line.split_whitespace().next());
    let mut help = String::new();
    for command in commands.filter(|command| *command != "help") {
        assert!(PAGE.contains(&format!("| `{command} ")), "{command}");
        help += &sandbox.run(&format!("{command} --help")).text();
    }
    for flag in flags(PAGE) {
        assert!(flags(&help).any(|known| known == flag), "{flag}");
    }
}
