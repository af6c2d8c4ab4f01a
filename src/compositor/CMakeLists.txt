cere_module(cere_compositor LINKS cere_base)
