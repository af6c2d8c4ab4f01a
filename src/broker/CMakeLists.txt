add_subdirectory(storage)
add_subdirectory(settings)
add_subdirectory(keys)
add_subdirectory(permissions)
add_subdirectory(providers)
add_subdirectory(conversations)

cere_module(cere-broker PROGRAM LINKS cere_conversations cere_codex cere_claude cere_ollama cere_apis)
add_dependencies(cere-broker cere-keeper)
