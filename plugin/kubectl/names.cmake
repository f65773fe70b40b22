# kubectl finds a plugin and its completion by their names, so both are links to the one program.

include(GNUInstallDirs)
foreach(name kubectl-canon kubectl_complete-canon)
  add_custom_command(TARGET kubecanon POST_BUILD
    COMMAND "${CMAKE_COMMAND}" -E create_symlink kubecanon ${name})
  install(FILES "${PROJECT_BINARY_DIR}/${name}" TYPE BIN)
  set_property(TARGET kubecanon APPEND PROPERTY ADDITIONAL_CLEAN_FILES ${name})
endforeach()
