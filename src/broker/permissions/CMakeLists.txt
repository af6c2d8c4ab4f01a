cere_module(cere_permissions LINKS cere_protocol)
add_subdirectory(gate)
