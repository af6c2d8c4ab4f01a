cere_module(cere_protocol LINKS cere_rpc)
add_subdirectory(rpc)
