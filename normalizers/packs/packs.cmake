# Writes the table that packs.h declares, and names the file in PACKS_SOURCE. It notes enough about
# each pack that the program parses one only when an object needs it.

set(packs_that_only_warn immutable-fields)

function(pack_table_row file row_variable)
  get_filename_component(name "${file}" NAME_WE)
  file(READ "${file}" text)

  if(NOT text MATCHES "^# ([^\n\"]+)\n")
    message(FATAL_ERROR "${file}: the first line must be a comment that sums the pack up")
  endif()
  set(summary "${CMAKE_MATCH_1}")

  string(REGEX MATCHALL "\n- [^\n]*" first_lines "${text}")
  list(REMOVE_DUPLICATES first_lines)
  set(groups "")
  foreach(line IN LISTS first_lines)
    if(NOT line MATCHES "^\n- group: '?([^' ]*)'?$")
      message(FATAL_ERROR "${file}: a rule must start with `- group:` on a line of its own")
    endif()
    string(APPEND groups ",${CMAKE_MATCH_1}")
  endforeach()
  string(SUBSTRING "${groups}" 1 -1 groups)

  set(only_warns false)
  if(name IN_LIST packs_that_only_warn)
    set(only_warns true)
  endif()

  # Bytes rather than a string, which would need escaping and be longer than C11 promises.
  file(READ "${file}" hex HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
  set(${row_variable}
      "{\"${name}\", \"${summary}\", \"{${groups}}\", ${only_warns}, (const char[]){${bytes}0}},\n"
      PARENT_SCOPE)
endfunction()

function(write_pack_table folder output)
  file(GLOB files CONFIGURE_DEPENDS "${folder}/*.yaml")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  list(LENGTH files count)
  set(rows "")
  foreach(file IN LISTS files)
    pack_table_row("${file}" row)
    string(APPEND rows "${row}")
  endforeach()
  file(GENERATE OUTPUT "${output}" CONTENT "#include \"normalizers/packs/packs.h\"
const Pack builtin_packs[] = {
${rows}};
const size_t builtin_pack_count = ${count};
")
endfunction()

set(PACKS_SOURCE "${CMAKE_CURRENT_BINARY_DIR}/packs.c")
write_pack_table("${CMAKE_CURRENT_LIST_DIR}" "${PACKS_SOURCE}")
