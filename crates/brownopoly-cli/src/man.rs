//! The manual page.

use std::io;

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

/// One page for all commands, since people read it from the top more than they look one up.
pub(crate) fn page(mut command: Command) -> io::Result<String> {
    command = command.disable_help_subcommand(true);
    command.build();
    let man = Man::new(command.clone());
    let mut top = Vec::new();
    man.render_title(&mut top)?;
    man.render_name_section(&mut top)?;
    man.render_synopsis_section(&mut top)?;
    man.render_options_section(&mut top)?;
    let mut page = String::from_utf8_lossy(&top).into_owned();
    for leaf in leaves(&command) {
        let man = Man::new(leaf.clone());
        let mut part = synopsis(leaf).into_bytes();
        man.render_description_section(&mut part)?;
        man.render_options_section(&mut part)?;
        man.render_extra_section(&mut part)?;
        let title = leaf.get_bin_name().unwrap_or_default().to_uppercase();
        let part =
            String::from_utf8_lossy(&part).replace(".SH EXTRA", ".PP").replace(".SH ", ".SS ");
        page += &format!(".SH \"{title}\"\n{part}");
    }
    Ok(page
        + ".SH \"EXIT STATUS\"\n0 when done, 1 if a check found a mismatch, 2 for bad input or a \
           question past the limits, and 130 after Ctrl-C.\n")
}

/// The library's own synopsis leaves out the values that flags take.
fn synopsis(command: &Command) -> String {
    let mut words = vec![bold(command.get_bin_name().unwrap_or_default())];
    let mut arguments: Vec<_> = command.get_arguments().collect();
    arguments.sort_by_key(|argument| {
        (!argument.is_positional(), argument.get_help_heading(), argument.get_display_order())
    });
    for argument in arguments {
        let word = argument.to_string();
        let is_bracketed = argument.is_required_set() || argument.is_positional();
        words.push(roman(if is_bracketed { format!(" {word}") } else { format!(" [{word}]") }));
    }
    Roff::new().control("SH", ["SYNOPSIS"]).text(words).to_roff()
}

/// The commands that do something, at any depth.
pub(crate) fn leaves(command: &Command) -> Vec<&Command> {
    if command.has_subcommands() {
        command.get_subcommands().flat_map(leaves).collect()
    } else {
        vec![command]
    }
}
