<?xml version="1.0"?>
<package format="3">
  <name>ros_gz_interfaces</name>
  <version>0.0.0</version>
  <description>The messages of ros_gz_interfaces that hover_nav uses, for its private environment alone.</description>
  <maintainer email="maintainers@users.noreply.hovernav.example">hover_nav maintainers</maintainer>
  <license>Apache-2.0</license>
  <buildtool_depend>ament_cmake</buildtool_depend>
  <member_of_group>rosidl_interface_packages</member_of_group>
  <export><build_type>ament_cmake</build_type></export>
</package>
