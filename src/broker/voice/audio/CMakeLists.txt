cere_module(cere_voice_audio LINKS cere_base)
