packages:
  - packages/*
  - bench

engineStrict: true

# Version 13 holds its binaries, and must not be built.
onlyBuiltDependencies:
  - better-sqlite3@12.9.0

# Their install scripts fetch optional extras (CUDA libraries, for one). What CAPE-R uses ships inside the packages.
ignoredBuiltDependencies:
  - esbuild
  - msgpackr-extract
  - node-llama-cpp
  - onnxruntime-node
  - protobufjs
  - sharp

# The benchmarks compare on the CPU, and these builds of the peer weigh 570 MB.
ignoredOptionalDependencies:
  - "@node-llama-cpp/*cuda*"
  - "@node-llama-cpp/*vulkan*"
