cere_module(cere_gate LINKS cere_conversations)
