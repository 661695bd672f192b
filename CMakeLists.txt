cmake_minimum_required(VERSION 3.20)
project(hover_nav)

include(cmake/find_cargo.cmake)

find_package(ament_cmake REQUIRED)
find_package(rosidl_default_generators REQUIRED)
set(message_dependencies action_msgs geometry_msgs nav_msgs std_msgs)
foreach(package ${message_dependencies} diagnostic_msgs ros_gz_interfaces sensor_msgs tf2_msgs visualization_msgs)
  find_package(${package} REQUIRED)
endforeach()

file(GLOB interfaces CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" msg/*.msg srv/*.srv action/*.action)
rosidl_generate_interfaces(${PROJECT_NAME} ${interfaces} DEPENDENCIES ${message_dependencies})

include(cmake/build_node.cmake)

install(PROGRAMS "${cargo_output}/hover_nav_node" "${cargo_output}/hover-nav" "${cargo_output}/drifting_odometry"
  DESTINATION lib/${PROJECT_NAME})
install(PROGRAMS "${cargo_output}/hover-nav" DESTINATION bin)
install(PROGRAMS scripts/start_gazebo.py DESTINATION lib/${PROJECT_NAME} RENAME start_gazebo)
install(PROGRAMS scripts/thruster_mixer.py DESTINATION lib/${PROJECT_NAME} RENAME thruster_mixer)
install(DIRECTORY config launch DESTINATION share/${PROJECT_NAME})

ament_export_dependencies(rosidl_default_runtime)
ament_package()
