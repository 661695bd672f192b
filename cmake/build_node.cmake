# Builds the Rust programs into ${cargo_output}.
#
# r2r finds messages through AMENT_PREFIX_PATH, and this package's own are not installed yet, so
# they are staged in a private prefix. r2r caches bindings by environment variables rather than by
# contents, so the prefix's path holds a hash of the interface files.
set(hashes "")
foreach(interface ${interfaces})
  file(MD5 "${PROJECT_SOURCE_DIR}/${interface}" hash)
  string(APPEND hashes "${hash}")
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${interfaces})
string(MD5 hash "${hashes}")
set(stage "${PROJECT_BINARY_DIR}/stage-${hash}")

list(JOIN interfaces "\n" index)
string(REGEX REPLACE "\\.(msg|srv|action)" ".idl" idl_index "${index}")
file(CONFIGURE OUTPUT "${stage}/share/ament_index/resource_index/rosidl_interfaces/${PROJECT_NAME}"
  CONTENT "${idl_index}\n${index}\n")

set(stage_commands COMMAND ${CMAKE_COMMAND} -E make_directory "${stage}/lib")
foreach(generator rosidl_generator_c rosidl_typesupport_introspection_c)
  list(APPEND stage_commands COMMAND ${CMAKE_COMMAND} -E copy_directory
    "${PROJECT_BINARY_DIR}/${generator}/${PROJECT_NAME}" "${stage}/include/${PROJECT_NAME}/${PROJECT_NAME}")
endforeach()
set(libraries "")
foreach(library rosidl_generator_c rosidl_typesupport_c rosidl_typesupport_introspection_c)
  list(APPEND libraries ${PROJECT_NAME}__${library})
  list(APPEND stage_commands COMMAND ${CMAKE_COMMAND} -E copy_if_different
    "$<TARGET_FILE:${PROJECT_NAME}__${library}>" "${stage}/lib")
endforeach()

# `cargo-ros ARGS` is cargo with the `ros` feature's environment; use it for clippy too.
string(REPLACE ":" ";" underlay "$ENV{AMENT_PREFIX_PATH}")
list(REMOVE_ITEM underlay "${CMAKE_INSTALL_PREFIX}")  # An earlier install would bring stale messages.
list(JOIN underlay ":" underlay)
configure_file(cmake/cargo-ros.in "${PROJECT_BINARY_DIR}/cargo-ros" @ONLY
  FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
if(CMAKE_BUILD_TYPE STREQUAL "Debug")
  set(cargo_profile dev)
  set(cargo_output "${PROJECT_BINARY_DIR}/cargo/debug")
else()
  set(cargo_profile release)
  set(cargo_output "${PROJECT_BINARY_DIR}/cargo/release")
endif()
add_custom_target(rust_programs ALL ${stage_commands}
  COMMAND "${PROJECT_BINARY_DIR}/cargo-ros" build --profile ${cargo_profile} --locked --features ros
  USES_TERMINAL VERBATIM)
add_dependencies(rust_programs ${libraries})
