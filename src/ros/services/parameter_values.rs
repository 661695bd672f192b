//! Parameters' values, to and from ROS's messages.

use crate::params::ParameterValue;
use r2r::rcl_interfaces::msg::{self, ParameterType as Type};

pub fn to_message(value: &ParameterValue) -> msg::ParameterValue {
    let mut message = msg::ParameterValue::default();
    message.type_ = match value.clone() {
        ParameterValue::Flag(flag) => {
            message.bool_value = flag;
            Type::PARAMETER_BOOL as u8
        }
        ParameterValue::Whole(whole) => {
            message.integer_value = whole;
            Type::PARAMETER_INTEGER as u8
        }
        ParameterValue::Number(number) => {
            message.double_value = number;
            Type::PARAMETER_DOUBLE as u8
        }
        ParameterValue::Text(text) => {
            message.string_value = text;
            Type::PARAMETER_STRING as u8
        }
        ParameterValue::Numbers(list) => {
            message.double_array_value = list;
            Type::PARAMETER_DOUBLE_ARRAY as u8
        }
        ParameterValue::Words(list) => {
            message.string_array_value = list;
            Type::PARAMETER_STRING_ARRAY as u8
        }
    };
    message
}

/// The value as a parameter file would give it, so that both are checked alike. None if it has no type.
pub fn to_text(value: &msg::ParameterValue) -> Option<String> {
    fn list<T: ToString>(items: &[T]) -> String {
        Vec::from_iter(items.iter().map(T::to_string)).join(",")
    }
    let texts = [
        (Type::PARAMETER_BOOL as u8, value.bool_value.to_string()),
        (
            Type::PARAMETER_INTEGER as u8,
            value.integer_value.to_string(),
        ),
        (Type::PARAMETER_DOUBLE as u8, value.double_value.to_string()),
        (Type::PARAMETER_STRING as u8, value.string_value.clone()),
        (
            Type::PARAMETER_BYTE_ARRAY as u8,
            list(&value.byte_array_value),
        ),
        (
            Type::PARAMETER_BOOL_ARRAY as u8,
            list(&value.bool_array_value),
        ),
        (
            Type::PARAMETER_INTEGER_ARRAY as u8,
            list(&value.integer_array_value),
        ),
        (
            Type::PARAMETER_DOUBLE_ARRAY as u8,
            list(&value.double_array_value),
        ),
        (
            Type::PARAMETER_STRING_ARRAY as u8,
            list(&value.string_array_value),
        ),
    ];
    let (_, text) = texts.into_iter().find(|(type_, _)| *type_ == value.type_)?;
    Some(text)
}
