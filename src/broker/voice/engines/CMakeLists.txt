cere_module(cere_voice_engines LINKS cere_voice_setup cere_voice_audio cere_keys)
configure_file(speech_worker.py ${PROJECT_BINARY_DIR}/share/cere/speech_worker.py COPYONLY)
