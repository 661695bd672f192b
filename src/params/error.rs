//! Why a parameter is refused.

use crate::base::{
    failure::{ErrorCode, Failure},
    spelling::{nearest, quoted},
};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ParameterError {
    #[error("unknown parameter {}", quoted(.0))]
    Unknown(String),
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
        match nearest(&name, known.iter().copied()) {
            Some(meant) => ParameterError::Misspelt { name, meant },
            None => ParameterError::Unknown(name),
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
        ErrorCode::InvalidRequest.because(error.to_string())
    }
}
