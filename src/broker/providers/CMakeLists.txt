cere_module(cere_providers LINKS cere_settings)
add_subdirectory(agents)
add_subdirectory(models)
