add_subdirectory(registry)
add_subdirectory(host)
