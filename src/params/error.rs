//! Why a parameter is refused.

use crate::base::{
    failure::{Failure, invalid},
    spelling::{nearest, quoted},
};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ParameterError {
    #[error("unknown parameter {}", quoted(.0))]
    Unknown(String),
    /// It is unlike any of ours, so it may be meant for another node.
    #[error("unknown parameter {}", quoted(.0))]
    Foreign(String),
    #[error("unknown parameter {}; did you mean '{meant}'?", quoted(.name))]
    Misspelt { name: String, meant: &'static str },
    #[error("{} is a group; give it a parameter, such as '{member}', or remove it", quoted(.name))]
    Group { name: String, member: &'static str },
    #[error("parameter {}: {cause}", quoted(.name))]
    Invalid { name: String, cause: String },
}

impl ParameterError {
    /// For a name that is not among those `known`.
    pub fn unknown(name: &str, known: &[&'static str]) -> ParameterError {
        let name = name.to_owned();
        let is_member = |known: &&&str| {
            known
                .split_once('.')
                .is_some_and(|(group, _)| group == name)
        };
        if let Some(member) = known.iter().find(is_member) {
            return ParameterError::Group { name, member };
        }
        let group = |name: &str| name.split_once('.').map(|(group, _)| group.to_owned());
        let last_part = |name: &str| name.rsplit('.').next().map(str::to_owned);
        let is_misplaced = |known: &&str| last_part(known) == last_part(&name);
        let meant = nearest(&name, known.iter().copied())
            .or_else(|| known.iter().copied().find(is_misplaced));
        let is_in_our_group =
            group(&name).is_some() && known.iter().any(|known| group(known) == group(&name));
        match meant {
            Some(meant) => ParameterError::Misspelt { name, meant },
            None if is_in_our_group => ParameterError::Unknown(name),
            None => ParameterError::Foreign(name),
        }
    }

    pub fn invalid(name: &str, cause: impl Into<String>) -> ParameterError {
        ParameterError::Invalid {
            name: name.to_owned(),
            cause: cause.into(),
        }
    }
}

impl From<ParameterError> for Failure {
    fn from(error: ParameterError) -> Failure {
        invalid(error.to_string())
    }
}
