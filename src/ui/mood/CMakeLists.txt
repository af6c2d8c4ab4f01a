cere_module(cere_ui_mood LINKS cere_base PkgConfig::Md4c)
