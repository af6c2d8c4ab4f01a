cere_module(cere_rpc LINKS cere_base)
