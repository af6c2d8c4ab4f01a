cere_module(cere_keys LINKS cere_protocol)
