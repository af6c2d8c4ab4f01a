cere_module(cere_ollama LINKS cere_models)
