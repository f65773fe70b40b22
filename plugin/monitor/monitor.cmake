# Only kubecanon-monitor needs libmicrohttpd, so a build without that library makes all the rest.
# A static build leaves it out too, since Debian's archive of the library would take GnuTLS along.

find_path(microhttpd_INCLUDE_DIR microhttpd.h)
find_library(microhttpd_LIBRARY microhttpd)
if(KUBECANON_STATIC)
  message(NOTICE "kubecanon-monitor is left out of a static build")
elseif(microhttpd_INCLUDE_DIR AND microhttpd_LIBRARY)
  find_dependency(microhttpd microhttpd.h)
  find_sources(monitor_sources plugin/monitor)
  add_executable(kubecanon-monitor ${monitor_sources})
  target_link_libraries(kubecanon-monitor PRIVATE core dependency::microhttpd)
  install(TARGETS kubecanon-monitor)
else()
  message(NOTICE "kubecanon-monitor is left out, since libmicrohttpd was not found")
endif()
