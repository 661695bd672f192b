# shellcheck shell=bash disable=SC2154
# ROS 2 and Gazebo for a machine that has neither, under $cache and without root.
# Sourced by lib/environment.sh. Each step is stamped, so an interrupted set-up resumes.

gazebo=$cache/gazebo
ros=$cache/ros
private=$root/scripts/private

install_ros() {
  rm -rf "$ros"
  "$gazebo/bin/python" -m venv "$ros"
  "$ros/bin/pip" install --require-hashes --no-deps --requirement "$private/requirements.txt"
  repair_wheels
}

repair_wheels() {
  local numpy library needed
  # Their CMake files name the headers of the machine that built them.
  numpy=$("$ros/bin/python" -c 'import numpy; print(numpy.get_include())')
  grep -rlZ /opt/python/ "$ros"/share/*/cmake | xargs -0 sed -i -E \
    -e "s#/opt/python/[^;\"]*/numpy/[^;\"]*include#$numpy#g" \
    -e "s#/opt/python/[^;\"]*/include/python3.11#$gazebo/include/python3.11#g"
  # Outside Python, the run-time choice of middleware and the Python bindings cannot be loaded.
  ln -sf librmw_fastrtps_cpp.so "$ros/lib/librmw_implementation.so"
  for library in "$ros"/lib/librcl{,_action,_lifecycle}.so; do
    for needed in $("$ros/bin/patchelf" --print-needed "$library" | grep _generator_py); do
      "$ros/bin/patchelf" --remove-needed "$needed" "$library"
    done
  done
}

build_interfaces() {
  rm -rf "$cache/interfaces"
  colcon_build "$cache/interfaces" "$private"/interfaces/{ros_gz_interfaces,tf2_msgs}
}

build_bridge() {
  local build=(env -u CMAKE_PREFIX_PATH "CARGO_TARGET_DIR=$cache/bridge"
    "PKG_CONFIG=$gazebo/bin/pkg-config" "PKG_CONFIG_PATH=$gazebo/lib/pkgconfig"
    "LD_LIBRARY_PATH=$LD_LIBRARY_PATH:$gazebo/lib"
    "IDL_PACKAGE_FILTER=builtin_interfaces;geometry_msgs;nav_msgs;ros_gz_interfaces;rosgraph_msgs;sensor_msgs;std_msgs")
  rm -rf "$cache"/bridge/release/.fingerprint/hover_nav_bridge-*
  "${build[@]}" cargo build --release --locked --manifest-path "$private/bridge/Cargo.toml"
  printf '#!/usr/bin/env bash\nexec %s cargo "$@"\n' "$(printf '%q ' "${build[@]}")" >"$cache/bridge/cargo-bridge"
  chmod +x "$cache/bridge/cargo-bridge"
}

# Gazebo needs its own libraries alone; the bridge needs them after ROS's.
write_wrappers() {
  local tool
  rm -rf "${cache:?}/bin"
  mkdir "$cache/bin"
  for tool in cmake make; do ln -s "$gazebo/bin/$tool" "$cache/bin/$tool"; done
  cat >"$cache/bin/gz" <<END
#!/bin/sh
unset LD_LIBRARY_PATH
export CONDA_PREFIX="$gazebo" GZ_CONFIG_PATH="$gazebo/share/gz" PATH="$gazebo/bin:\$PATH"
export OGRE2_RESOURCE_PATH="$gazebo/lib/OGRE-Next"
exec gz "\$@"
END
  cat >"$cache/bin/hover_nav_bridge" <<END
#!/bin/sh
LD_LIBRARY_PATH="\$LD_LIBRARY_PATH:$gazebo/lib" exec "$cache/bridge/release/hover_nav_bridge" "\$@"
END
  chmod +x "$cache/bin/gz" "$cache/bin/hover_nav_bridge"
}

contents() { find "$@" -type f -print0 | sort -z | xargs -0 cat; }

enter_private_environment() {
  local key bundled
  local packages=(gz-sim8=8.10 gz-tools2 python=3.11 pip libclang clang cmake make pkg-config)
  if ! command -v c++ >/dev/null; then
    packages+=(gxx)
    export CXX=$gazebo/bin/g++
  fi
  key=$(echo "${packages[@]}" | digest)
  step gazebo "$key" "1/4 Installing Gazebo Harmonic and build tools (4 GB) in $cache" \
    conda_create "$gazebo" "${packages[@]}"
  key=$({ echo "$key"; cat "$private/requirements.txt"; } | digest)
  step ros "$key" "2/4 Installing ROS 2 Jazzy" install_ros
  step wrappers "$(declare -f write_wrappers | digest)" "Writing wrappers" write_wrappers

  export HOVER_NAV_PRIVATE=1 ROS_DISTRO=jazzy ROS_VERSION=2 ROS_PYTHON_VERSION=3
  export AMENT_PREFIX_PATH=$ros CMAKE_PREFIX_PATH=$ros VIRTUAL_ENV=$ros PATH=$ros/bin:$cache/bin:$PATH
  export LIBCLANG_PATH=$gazebo/lib CLANG_PATH=$gazebo/bin/clang LD_LIBRARY_PATH=$ros/lib
  unset PYTHONPATH PYTHONHOME RMW_IMPLEMENTATION
  for bundled in "$ros"/lib/python3.11/site-packages/ros_*.libs; do LD_LIBRARY_PATH+=:$bundled; done

  key=$({ echo "$key"; contents "$private/interfaces"; } | digest)
  step interfaces "$key" "3/4 Building the contact and transform messages" build_interfaces
  source_setup "$cache/interfaces/install/local_setup.bash"
  key=$({ echo "$key"; contents "$private"/bridge/{src,Cargo.toml,Cargo.lock}; } | digest)
  step bridge "$key" "4/4 Building the Gazebo bridge (a few minutes)" build_bridge
}
