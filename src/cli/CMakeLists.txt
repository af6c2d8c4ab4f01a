cere_module(cere PROGRAM LINKS cere_protocol)
add_dependencies(cere cere-broker)
