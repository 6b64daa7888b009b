use std::io;

use clap::Command;
use clap_mangen::Man;

/// One page for all commands, since people read it from the top more than they look one up.
pub(super) fn page(mut command: Command) -> io::Result<String> {
    command = command.disable_help_subcommand(true);
    command.build();
    let (mut top, man) = (Vec::new(), Man::new(command.clone()));
    man.render_title(&mut top)?;
    man.render_name_section(&mut top)?;
    man.render_synopsis_section(&mut top)?;
    man.render_options_section(&mut top)?;
    let mut page = String::from_utf8_lossy(&top).into_owned();
    for leaf in leaves(&command) {
        let (mut part, man) = (Vec::new(), Man::new(leaf.clone()));
        man.render_synopsis_section(&mut part)?;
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

/// The commands that do something, at any depth.
pub(super) fn leaves(command: &Command) -> Vec<&Command> {
    if command.has_subcommands() {
        command.get_subcommands().flat_map(leaves).collect()
    } else {
        vec![command]
    }
}
