cere_module(cere_claude LINKS cere_agents)
