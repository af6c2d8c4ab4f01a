cere_module(cere_desktop LINKS cere_compositor cere_agents)
add_subdirectory(tools)
