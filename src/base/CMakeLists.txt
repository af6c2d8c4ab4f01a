cere_module(cere_base)
add_subdirectory(http)
add_subdirectory(sql)
