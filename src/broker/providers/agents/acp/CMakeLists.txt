cere_module(cere_acp LINKS cere_agents)
