//! Parameters from the command line.
//!
//! They are read here rather than by r2r, which ignores keys like `/**/hover_nav`, and cannot name
//! the line of a mistake.

use super::process::{Fallible, NAME};
use crate::{
    base::spelling::quoted,
    params::{Params, apply_file, names_node},
};

/// Later arguments override earlier ones.
pub fn read(node: &str) -> Fallible<Params> {
    let mut params = Params::default();
    let mut foreign = Vec::new();
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--params-file" => {
                let path = arguments.next().unwrap_or_default();
                foreign.extend(apply_file(&mut params, path.as_ref(), Some(node))?);
            }
            // launch_ros drops a parameter file that does not exist, so the launch files name it here too.
            "--require-file" => {
                let path = arguments.next().unwrap_or_default();
                apply_file(&mut Params::default(), path.as_ref(), Some(node))?;
            }
            "-p" | "--param" => {
                let setting = arguments.next().unwrap_or_default();
                let (name, value) = setting.split_once(":=").unwrap_or((&setting, ""));
                let (target, name) = name.split_once(':').unwrap_or(("**", name));
                if !names_node(target, node) {
                    continue;
                }
                if Params::is_foreign(name) {
                    foreign.push(name.to_owned());
                } else {
                    params.set(name, value)?;
                }
            }
            "-r" | "--remap" | "-e" | "--enclave" | "--log-level" | "--log-config-file"
            | "--log-file-name" => _ = arguments.next(),
            "--ros-args" | "--" => {}
            flag if flag.starts_with("--enable-") || flag.starts_with("--disable-") => {}
            // A misspelt --params-file must not leave the robot flying on defaults.
            other => {
                return Err(format!(
                    "unknown argument {}; give parameters as --ros-args -p NAME:=VALUE",
                    quoted(other)
                )
                .into());
            }
        }
    }
    for name in foreign {
        r2r::log_warn!(
            NAME,
            "{} is no parameter of this node, and is ignored",
            quoted(&name)
        );
    }
    Ok(params)
}
