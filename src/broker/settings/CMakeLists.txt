cere_module(cere_settings LINKS cere_storage)
