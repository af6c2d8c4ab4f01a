cere_module(cere_http LINKS cere_base)
