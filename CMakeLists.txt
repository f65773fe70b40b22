cmake_minimum_required(VERSION 3.20)
project(kubecanon VERSION 0.3.0 LANGUAGES C)

option(KUBECANON_WERROR "Treat compiler warnings as errors" OFF)
option(KUBECANON_STATIC "Link statically, which takes Oniguruma and GNU libiconv too" OFF)
option(KUBECANON_DEB "Build for a Debian package" OFF)
option(KUBECANON_PORTABLE "Use none of the calls that only Linux has" OFF)
set(KUBECANON_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE KUBECANON_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
                    $<$<BOOL:${KUBECANON_WERROR}>:-Werror>)
if(KUBECANON_SANITIZE)
  add_compile_options(-fsanitize=${KUBECANON_SANITIZE} -fno-sanitize-recover=all -g)
  add_link_options(-fsanitize=${KUBECANON_SANITIZE})
endif()
if(KUBECANON_SANITIZE MATCHES address)
  add_compile_definitions(KUBECANON_ASAN)
endif()

# Link-time optimization is left out beside the tests, where it would slow down every edit.
option(KUBECANON_TESTS "Build the unit tests" OFF)
if(CMAKE_BUILD_TYPE STREQUAL Release AND CMAKE_C_COMPILER_ID STREQUAL GNU AND NOT KUBECANON_TESTS)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
endif()

if(KUBECANON_STATIC)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
  # macOS has its own libraries only in shared form.
  add_link_options($<$<NOT:$<PLATFORM_ID:Darwin>>:-static>)
endif()

find_package(Threads REQUIRED)

# libjq ships no pkg-config file before 1.7, so all are found by name. A further argument is a file
# to prefer.
function(find_dependency name header)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${name}_LIBRARY NAMES ${ARGN} ${name} REQUIRED)
  add_library(dependency::${name} UNKNOWN IMPORTED)
  set_target_properties(dependency::${name} PROPERTIES
    IMPORTED_LOCATION "${${name}_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
endfunction()
find_dependency(yaml yaml.h)
find_dependency(jansson jansson.h)
find_dependency(jq jq.h)
# Most of a run on one object goes into loading libraries, so the two hash functions are linked in.
# The .deb leaves every library to the system.
if(NOT KUBECANON_DEB)
  set(xxhash_archive libxxhash.a)
  set(nettle_archive libnettle.a)
endif()
find_dependency(xxhash xxhash.h ${xxhash_archive})
find_dependency(nettle nettle/sha2.h ${nettle_archive})

# The C files of one part, less its tests and its benchmark.
function(find_sources variable part)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${part}/*.c")
  list(FILTER files EXCLUDE REGEX "/(tests|bench)/[^/]*$")
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

find_sources(core_sources src)
add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(core PUBLIC dependency::yaml dependency::jansson dependency::xxhash
                                  dependency::nettle dependency::jq Threads::Threads)
if(KUBECANON_PORTABLE OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  set_source_files_properties(src/process/platform_linux.c src/process/platform_portable.c
                              PROPERTIES COMPILE_DEFINITIONS KUBECANON_PORTABLE)
endif()
if(APPLE)
  target_link_libraries(core PUBLIC iconv)
endif()
if(KUBECANON_STATIC)
  find_dependency(onig oniguruma.h)
  target_link_libraries(core PUBLIC dependency::onig m)
endif()
if(KUBECANON_STATIC AND NOT APPLE)
  # glibc's own iconv would load its UTF-16 decoder from a shared object at run time.
  find_dependency(iconv iconv.h)
  target_link_libraries(core PUBLIC dependency::iconv)
endif()

find_sources(normalizer_sources normalizers)
include(normalizers/packs/packs.cmake)
add_library(normalizers STATIC ${normalizer_sources} ${PACKS_SOURCE})
target_link_libraries(normalizers PUBLIC core)

find_sources(plugin_sources plugin)
list(FILTER plugin_sources EXCLUDE REGEX "/plugin/monitor/[^/]*$")
add_executable(kubecanon ${plugin_sources})
target_link_libraries(kubecanon PRIVATE normalizers)

add_executable(parse_only EXCLUDE_FROM_ALL plugin/cli/bench/parse_only.c)
target_link_libraries(parse_only PRIVATE dependency::yaml dependency::jansson)

include(plugin/kubectl/names.cmake)
include(plugin/monitor/monitor.cmake)
include(plugin/cli/package/install.cmake)

# Unit tests are built only on request, so that a plain build needs no cmocka.
if(KUBECANON_TESTS)
  enable_testing()
  find_dependency(cmocka cmocka.h)
  file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
       src/test_*.c normalizers/test_*.c)
  foreach(source IN LISTS unit_tests)
    get_filename_component(name "${source}" NAME_WE)
    add_executable(${name} "${source}")
    target_link_libraries(${name} PRIVATE normalizers dependency::cmocka)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests)
    add_test(NAME ${name} COMMAND ${name})
  endforeach()

  # Fuzz targets are always compiled, so that they can't rot, but only src/tests/fuzz.sh links them.
  file(GLOB_RECURSE fuzz_targets CONFIGURE_DEPENDS src/fuzz_*.c normalizers/fuzz_*.c plugin/fuzz_*.c)
  add_library(oracle STATIC src/tests/oracle.c)
  target_link_libraries(oracle PUBLIC normalizers)
  foreach(source IN LISTS fuzz_targets)
    get_filename_component(name "${source}" NAME_WE)
    if(KUBECANON_SANITIZE MATCHES fuzzer)
      add_executable(${name} "${source}")
      target_link_options(${name} PRIVATE -fsanitize=fuzzer)
      set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests)
    else()
      add_library(${name} OBJECT "${source}")
    endif()
    target_link_libraries(${name} PRIVATE oracle)
  endforeach()
  target_sources(fuzz_out_index PRIVATE plugin/common/out_index.c)
  target_sources(fuzz_substitute PRIVATE plugin/sources/flux/substitute.c)
  target_sources(fuzz_git_format PRIVATE plugin/sources/repository/git_format.c)
  target_sources(fuzz_chart_archive PRIVATE plugin/sources/tools/chart_archive.c)
  target_sources(fuzz_marks PRIVATE plugin/common/out_index.c plugin/sources/tools/sops.c)
  target_sources(fuzz_templates PRIVATE plugin/sources/tools/go_dialect.c
                                        plugin/sources/tools/template_parts.c
                                        plugin/sources/argocd/jsonnet_imports.c
                                        plugin/sources/argocd/plain_template.c)
endif()
