cere_module(cere_steering LINKS cere_checkouts)
