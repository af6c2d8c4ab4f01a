cere_module(cere_agents LINKS cere_providers)
add_subdirectory(codex)
add_subdirectory(claude)
