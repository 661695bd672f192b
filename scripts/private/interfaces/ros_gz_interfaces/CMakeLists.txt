cmake_minimum_required(VERSION 3.20)
project(ros_gz_interfaces)
include(../messages.cmake)
