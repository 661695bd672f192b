# Builds on the official ROS 2 Jazzy image, and flies under ros2 launch with the real ros_gz_bridge.
name: Jazzy
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  fly:
    runs-on: ubuntu-24.04
    container: ros:jazzy
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Install the dependencies of package.xml
        run: |
          apt-get update
          apt-get install --yes curl
          rosdep update --rosdistro jazzy
          rosdep install --from-paths . --ignore-src --rosdistro jazzy --default-yes
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: "1.90"
      - name: Test the library and the command line
        run: cargo test --locked
      - name: Build, launch, plan and fly
        run: |
          # shellcheck disable=SC1091
          source /opt/ros/jazzy/setup.bash
          scripts/demo --headless --seconds 60
      - name: Test the node and Gazebo
        run: |
          # shellcheck disable=SC1091
          source /opt/ros/jazzy/setup.bash
          scripts/test test/ros
