//! Parameters' values, to and from ROS's messages.

use crate::params::ParameterValue;
use r2r::rcl_interfaces::msg::{self, ParameterType as Type};

const BOOL: u8 = Type::PARAMETER_BOOL as u8;
const INTEGER: u8 = Type::PARAMETER_INTEGER as u8;
const DOUBLE: u8 = Type::PARAMETER_DOUBLE as u8;
const STRING: u8 = Type::PARAMETER_STRING as u8;
const BYTE_ARRAY: u8 = Type::PARAMETER_BYTE_ARRAY as u8;
const BOOL_ARRAY: u8 = Type::PARAMETER_BOOL_ARRAY as u8;
const INTEGER_ARRAY: u8 = Type::PARAMETER_INTEGER_ARRAY as u8;
const DOUBLE_ARRAY: u8 = Type::PARAMETER_DOUBLE_ARRAY as u8;
const STRING_ARRAY: u8 = Type::PARAMETER_STRING_ARRAY as u8;

pub fn to_message(value: &ParameterValue) -> msg::ParameterValue {
    let mut message = msg::ParameterValue::default();
    message.type_ = match value.clone() {
        ParameterValue::Flag(flag) => {
            message.bool_value = flag;
            BOOL
        }
        ParameterValue::Whole(whole) => {
            message.integer_value = whole;
            INTEGER
        }
        ParameterValue::Number(number) => {
            message.double_value = number;
            DOUBLE
        }
        ParameterValue::Text(text) => {
            message.string_value = text;
            STRING
        }
        ParameterValue::Numbers(list) => {
            message.double_array_value = list;
            DOUBLE_ARRAY
        }
        ParameterValue::Words(list) => {
            message.string_array_value = list;
            STRING_ARRAY
        }
    };
    message
}

/// The value as a parameter file would give it, so that both are checked alike. None if it has no type.
pub fn to_text(value: &msg::ParameterValue) -> Option<String> {
    fn list<T: ToString>(items: &[T]) -> String {
        Vec::from_iter(items.iter().map(T::to_string)).join(",")
    }
    Some(match value.type_ {
        BOOL => value.bool_value.to_string(),
        INTEGER => value.integer_value.to_string(),
        DOUBLE => value.double_value.to_string(),
        STRING => value.string_value.clone(),
        BYTE_ARRAY => list(&value.byte_array_value),
        BOOL_ARRAY => list(&value.bool_array_value),
        INTEGER_ARRAY => list(&value.integer_array_value),
        DOUBLE_ARRAY => list(&value.double_array_value),
        STRING_ARRAY => list(&value.string_array_value),
        _ => return None,
    })
}
