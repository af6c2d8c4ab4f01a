cere_module(cere_voice_setup LINKS cere_agents cere_http)
