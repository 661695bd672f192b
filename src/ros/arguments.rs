//! Parameters from the command line.
//!
//! They are read here rather than by r2r, which ignores keys like `/**/hover_nav`, and cannot name
//! the line of a mistake.

use super::process::Fallible;
use crate::{
    base::spelling::quoted,
    params::{Params, apply_file, names_node},
};

/// Later arguments override earlier ones.
pub fn read(node: &str) -> Fallible<Params> {
    let mut params = Params::default();
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--params-file" => apply_file(
                &mut params,
                arguments.next().unwrap_or_default().as_ref(),
                Some(node),
            )?,
            "-p" | "--param" => {
                let setting = arguments.next().unwrap_or_default();
                let (name, value) = setting.split_once(":=").unwrap_or((&setting, ""));
                let (target, name) = name.split_once(':').unwrap_or(("**", name));
                if names_node(target, node) {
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
    Ok(params)
}
