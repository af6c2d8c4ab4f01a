cere_module(cere_voice_text LINKS cere_protocol PkgConfig::Md4c)
