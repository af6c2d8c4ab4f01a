add_subdirectory(page)
cere_module(cere_web LINKS cere_conversations cere_settings cere_toolregistry)
add_dependencies(cere_web cere-page)
