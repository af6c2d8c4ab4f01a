cere_module(cere_antigravity LINKS cere_acp)
