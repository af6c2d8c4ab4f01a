cere_module(cere_apis LINKS cere_models cere_keys)
