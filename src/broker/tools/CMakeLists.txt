add_subdirectory(registry)
