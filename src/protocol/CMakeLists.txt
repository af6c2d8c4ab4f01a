cere_module(cere_protocol LINKS cere_rpc cere_avatars)
add_subdirectory(rpc)
