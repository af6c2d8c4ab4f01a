cere_module(cere_planner LINKS cere_desktop cere_storage)
