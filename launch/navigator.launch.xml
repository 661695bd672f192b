<launch>
  <!-- The node alone, for a real robot. -->
  <arg name="map" default="" description="The map file. Empty leaves it to the parameter file."/>
  <arg name="mode" default="" description="idle, hover, wander, explore, localize or calibrate. Empty leaves it to the parameter file."/>
  <arg name="params_file" default="$(find-pkg-share hover_nav)/config/params/default.yaml" description="The parameter file."/>
  <arg name="map_folder" default="" description="Where maps are saved. Empty leaves it to the parameter file, and then it is beside your own map, or in ~/.ros/hover_nav."/>
  <arg name="namespace" default="" description="The namespace of the node and its topics."/>
  <arg name="robot_name" default="" description="The name by which the robot gives way to others. Empty leaves it to the parameter file."/>
  <arg name="use_sim_time" default="" description="Follow /clock. Empty leaves it to the parameter file."/>
  <arg name="odom_topic" default="odom" description="nav_msgs/Odometry, in."/>
  <arg name="contacts_topic" default="contacts" description="ros_gz_interfaces/Contacts, in."/>
  <arg name="bump_topic" default="bump" description="std_msgs/Bool, in."/>
  <arg name="wrench_topic" default="wrench" description="geometry_msgs/WrenchStamped, in."/>
  <arg name="switches_topic" default="switches" description="std_msgs/UInt8MultiArray, in."/>
  <arg name="imu_topic" default="imu" description="sensor_msgs/Imu, in."/>
  <arg name="enable_topic" default="enable" description="std_msgs/Bool, in."/>
  <arg name="battery_topic" default="battery" description="sensor_msgs/BatteryState, in."/>
  <arg name="cmd_vel_topic" default="cmd_vel" description="geometry_msgs/Twist or TwistStamped, out."/>

  <!-- A parameter file that does not exist is dropped with only a warning, so the node is told to require it. -->
  <node pkg="hover_nav" exec="hover_nav_node" name="hover_nav" namespace="$(var namespace)" output="screen"
    args="--require-file $(var params_file)">
    <!-- Fast DDS's shared memory can hold up cmd_vel when another process starts. -->
    <env name="FASTDDS_BUILTIN_TRANSPORTS" value="$(env FASTDDS_BUILTIN_TRANSPORTS UDPv4)"/>
    <param from="$(var params_file)"/>
    <param name="map" value="$(var map)" type="str"/>
    <param name="map_folder" value="$(var map_folder)" type="str"/>
    <param name="robot_name" value="$(var robot_name)" type="str"/>
    <param name="mode" value="$(var mode)" type="str"/>
    <param name="use_sim_time" value="$(var use_sim_time)" type="str"/>
    <remap from="odom" to="$(var odom_topic)"/>
    <remap from="contacts" to="$(var contacts_topic)"/>
    <remap from="bump" to="$(var bump_topic)"/>
    <remap from="wrench" to="$(var wrench_topic)"/>
    <remap from="switches" to="$(var switches_topic)"/>
    <remap from="imu" to="$(var imu_topic)"/>
    <remap from="enable" to="$(var enable_topic)"/>
    <remap from="battery" to="$(var battery_topic)"/>
    <remap from="cmd_vel" to="$(var cmd_vel_topic)"/>
  </node>
</launch>
