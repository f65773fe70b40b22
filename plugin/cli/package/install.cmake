# What `cmake --install` installs, and how CPack names the same files as a .deb or a tarball.

include(GNUInstallDirs)
set(KUBECANON_ZSH_DIR "${CMAKE_INSTALL_DATADIR}/zsh/site-functions"
    CACHE STRING "Where zsh looks for completions, relative to the prefix")

set(cli "${PROJECT_SOURCE_DIR}/plugin/cli")

install(TARGETS kubecanon)

add_custom_command(OUTPUT kubecanon.1
  COMMAND "${cli}/man/write.sh" $<TARGET_FILE:kubecanon> kubecanon.1
  DEPENDS kubecanon "${cli}/man/write.sh" "${cli}/man/help.awk" "${cli}/man/kubecanon.1.in"
  VERBATIM)
add_custom_target(man ALL DEPENDS kubecanon.1)
install(FILES "${PROJECT_BINARY_DIR}/kubecanon.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")

install(FILES "${cli}/completions/kubecanon.bash" RENAME kubecanon
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES "${cli}/completions/_kubecanon" DESTINATION "${KUBECANON_ZSH_DIR}")
install(FILES "${cli}/completions/kubecanon.fish"
        DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")

# The hosts' manifests: whatever is neither code nor a test.
file(GLOB_RECURSE manifests CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/plugin"
     "${PROJECT_SOURCE_DIR}/plugin/*")
list(FILTER manifests EXCLUDE REGEX "^cli/|^ci/action|/tests/|/__pycache__/|\\.([ch]|py|cmake|sh)$")
foreach(manifest IN LISTS manifests)
  get_filename_component(folder "${manifest}" DIRECTORY)
  install(FILES "plugin/${manifest}" DESTINATION "${CMAKE_INSTALL_DATADIR}/kubecanon/${folder}")
endforeach()
install(PROGRAMS plugin/ci/gitlab.sh DESTINATION "${CMAKE_INSTALL_DATADIR}/kubecanon/ci")
install(FILES plugin/ci/common.sh DESTINATION "${CMAKE_INSTALL_DATADIR}/kubecanon/ci")

file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md")
install(FILES ${pages} CHANGELOG.md LICENSE TYPE DOC)

# Debian expects the licence under this name.
if(KUBECANON_DEB)
  install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC RENAME copyright)
endif()

set(KUBECANON_NOTICES "" CACHE PATH "A folder of licence notices for what is linked in")
if(KUBECANON_NOTICES)
  install(DIRECTORY "${KUBECANON_NOTICES}/" DESTINATION "${CMAKE_INSTALL_DOCDIR}/third-party")
endif()

string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" platform)
string(REPLACE aarch64 arm64 platform "${platform}")
set(CPACK_PACKAGE_FILE_NAME "kubecanon-${PROJECT_VERSION}-${platform}")
set(CPACK_PACKAGE_CONTACT "The kubecanon project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Normalize, hash and compare Kubernetes manifests")
set(CPACK_PACKAGE_DESCRIPTION
    "Puts manifests in canonical form, so that git and the cluster compare equal
exactly when they mean the same.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION admin)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What --render runs, and what `kubectl canon` is a plugin of.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "git, curl, helm, kustomize, jsonnet, kubectl | kubernetes-client")
include(CPack)
