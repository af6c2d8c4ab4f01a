cere_module(cere_codex LINKS cere_agents)
