# The toolchain and libraries. ./croft and ./check install these into .env/.
channels:
  - conda-forge
  - nodefaults
dependencies:
  # toolchain
  - cxx-compiler=2.0.0
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  - clang=22.1
  - clangxx=22.1
  - clang-tools=22.1
  - compiler-rt=22.1
  # engine
  - tbb-devel=2023.1
  - tomlplusplus=3.3
  - xxhash=0.8.3
  # world files
  - libsqlite=3.54
  - zstd=1.5
  # network
  - libboost-headers=1.91
  - openssl=3.5
  # window
  - glfw=3.5
  - epoxy=1.5
  - libgl-devel=1.7
  - libegl-devel=1.7
  - imgui=1.92
  - implot=0.17
  - font-ttf-ubuntu=0.83
  - font-ttf-dejavu=2.37
  - font-ttf-noto-cjk=2.004
  - openal-soft=1.25
  # command line
  - cli11=2.7
  - nlohmann_json=3.12
  - libpng=1.6
  - zlib=1.3
  - mimalloc=3.4
  # tests and benchmarks
  - gtest=1.18
  - python=3
  - ruff=0.16
  - mypy=2.3
  - parallel=20260922
  - patchelf=0.17
