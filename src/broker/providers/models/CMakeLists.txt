cere_module(cere_models LINKS cere_providers cere_http)
add_subdirectory(ollama)
add_subdirectory(apis)
