<launch>
  <!-- Gazebo, a robot, the bridge and the node. -->
  <arg name="world" default="$(find-pkg-share hover_nav)/config/worlds/house.sdf" description="The building, in any format that `hover-nav import` takes."/>
  <arg name="model_path" default="" description="More folders in which to look for the world's models, with colons between."/>
  <arg name="world_options" default="" description="How to read the building, as for `hover-nav import`: `--scale 0.001 --up y`."/>
  <arg name="odometry" default="perfect" description="perfect, good, ordinary or poor. With any but the first, the truth is on true_odom."/>
  <let name="house_map" value="house_with_surfaces"/>
  <let name="house_map" value="house" if="$(equals $(var odometry) perfect)"/>
  <arg name="map" default="$(find-pkg-share hover_nav)/config/maps/$(var house_map).yaml" description="The map file, or none."/>
  <arg name="map_folder" default="" description="Where maps are saved. Empty leaves it to the parameter file, and then it is beside your own map, or in ~/.ros/hover_nav."/>
  <arg name="mode" default="wander" description="idle, hover, wander, explore, localize or calibrate."/>
  <arg name="seed" default="0" description="Seeds every random choice."/>
  <arg name="namespace" default="" description="The namespace of the robot, its bridge and its node."/>
  <arg name="robot_name" default="" description="The name by which the robot gives way to others. Empty leaves it to the parameter file."/>
  <arg name="robot" default="blimp" description="blimp, inertial_blimp, quad, rov, or the path of your own SDF model."/>
  <arg name="touch" default="contacts" description="What the robot feels with: contacts, or imu for the quad or your own model."/>
  <arg name="friction" default="0.3" description="The coefficient of friction of a shipped robot's hull."/>
  <arg name="start" default="2.5,2.5,1.2" description="Where the robot starts: X,Y,Z or X,Y,Z,YAW."/>
  <let name="robot_params" value="default"/>
  <let name="robot_params" value="quad" if="$(equals $(var robot) quad)"/>
  <let name="robot_params" value="blimp" if="$(equals $(var robot) inertial_blimp)"/>
  <let name="robot_params" value="rov" if="$(equals $(var robot) rov)"/>
  <let name="robot_mixer" value="none"/>
  <let name="robot_mixer" value="$(find-pkg-share hover_nav)/config/models/inertial_blimp.mixer.yaml" if="$(equals $(var robot) inertial_blimp)"/>
  <let name="robot_mixer" value="$(find-pkg-share hover_nav)/config/models/rov.mixer.yaml" if="$(equals $(var robot) rov)"/>
  <arg name="mixer" default="$(var robot_mixer)" description="The parameter file of thruster_mixer, for a robot that thrusters push, or none."/>
  <arg name="params_file" default="$(find-pkg-share hover_nav)/config/params/$(var robot_params).yaml" description="The parameter file."/>
  <arg name="gui" default="true" description="Open Gazebo's window, if there is a display."/>
  <arg name="rviz" default="false" description="Open RViz."/>
  <arg name="speed" default="1" description="Simulated seconds for each real one."/>
  <arg name="others" default="" description="More robots for the world, each as ROBOT:NAMESPACE:X,Y,Z, with spaces between."/>
  <arg name="gazebo" default="true" description="False starts only the bridge and the node, for one of another launch's `others`."/>
  <arg name="private_bridge" default="false" description="Use the bridge of the scripts' private environment in place of ros_gz_bridge."/>

  <let name="map_file" value="$(var map)"/>
  <let name="map_file" value="" if="$(equals $(var map) none)"/>
  <!-- Only the launch that starts Gazebo carries its clock: two would make time stutter. -->
  <let name="clock_topic" value="unused_clock"/>
  <let name="clock_topic" value="/clock" if="$(var gazebo)"/>
  <let name="is_exact" value="false"/>
  <let name="is_exact" value="true" if="$(equals $(var odometry) perfect)"/>
  <let name="truth" value="true_"/>
  <let name="truth" value="" if="$(equals $(var odometry) perfect)"/>
  <let name="contacts_topic" value="$(var truth)contacts"/>
  <let name="contacts_topic" value="unused_contacts" if="$(equals $(var touch) imu)"/>

  <!-- If one process ends, they all do. Gazebo starts last, so that a missing package never leaves it running. -->
  <node unless="$(var private_bridge)" pkg="ros_gz_bridge" exec="bridge_node" name="ros_gz_bridge" namespace="$(var namespace)" output="screen" on_exit="shutdown">
    <param name="config_file" value="$(find-pkg-share hover_nav)/config/bridge.yaml"/>
    <param name="expand_gz_topic_names" value="true"/>
    <remap from="/clock" to="$(var clock_topic)"/>
    <remap from="odom" to="$(var truth)odom"/>
    <remap from="contacts" to="$(var contacts_topic)"/>
  </node>
  <node if="$(var private_bridge)" exec="hover_nav_bridge" name="ros_gz_bridge" namespace="$(var namespace)" output="screen" on_exit="shutdown">
    <param name="config_file" value="$(find-pkg-share hover_nav)/config/bridge.yaml"/>
    <param name="expand_gz_topic_names" value="true"/>
    <remap from="/clock" to="$(var clock_topic)"/>
    <remap from="odom" to="$(var truth)odom"/>
    <remap from="contacts" to="$(var contacts_topic)"/>
  </node>

  <node unless="$(equals $(var odometry) perfect)" pkg="hover_nav" exec="drifting_odometry" name="drifting_odometry" namespace="$(var namespace)" output="screen" on_exit="shutdown">
    <param name="sim.odometry" value="$(var odometry)" type="str"/>
    <param name="seed" value="$(var seed)"/>
  </node>

  <node unless="$(equals $(var mixer) none)" pkg="hover_nav" exec="thruster_mixer" name="thruster_mixer" namespace="$(var namespace)" output="screen" on_exit="shutdown">
    <param from="$(var mixer)"/>
  </node>

  <node pkg="hover_nav" exec="hover_nav_node" name="hover_nav" namespace="$(var namespace)" output="screen" on_exit="shutdown"
    args="--require-file $(var params_file)">
    <!-- Fast DDS's shared memory can hold up cmd_vel when another process starts. -->
    <env name="FASTDDS_BUILTIN_TRANSPORTS" value="$(env FASTDDS_BUILTIN_TRANSPORTS UDPv4)"/>
    <param from="$(var params_file)"/>
    <param name="map" value="$(var map_file)" type="str"/>
    <param name="map_folder" value="$(var map_folder)" type="str"/>
    <param name="robot_name" value="$(var robot_name)" type="str"/>
    <param name="mode" value="$(var mode)" type="str"/>
    <param name="seed" value="$(var seed)"/>
    <param name="use_sim_time" value="true"/>
    <param name="exact_odometry" value="$(var is_exact)"/>
    <!-- Gazebo's odometry starts in the world's frame, and so is the map. -->
    <param name="map_to_odom" value="[0.0, 0.0, 0.0, 0.0]"/>
  </node>

  <node if="$(var rviz)" pkg="rviz2" exec="rviz2" namespace="$(var namespace)" args="-d $(find-pkg-share hover_nav)/config/hover_nav.rviz">
    <param name="use_sim_time" value="true"/>
  </node>

  <executable if="$(var gazebo)" name="gazebo" output="screen" on_exit="shutdown"
    cmd="$(find-pkg-prefix hover_nav)/lib/hover_nav/start_gazebo --world=$(var world) --model-path=$(var model_path) --world-options=$(var world_options) --gui=$(var gui) --speed=$(var speed) --touch=$(var touch) --friction=$(var friction) --robot=$(var robot):$(var namespace):$(var start) --robots=$(var others)"/>
</launch>
